"""The words by which tables, in English and Chinese, say what a row or column is."""

import re
from functools import partial

_words = partial(re.compile, flags=re.IGNORECASE)

# All are matched against a whole cell.
NAME_HEADING = _words(
    r"(region|province|city|county|country|state|district|area|name|label|item|indicator"
    r"|variable|sample|case|year|.* name)s?|.*(名称|姓名)"
    r"|地区|省份?|省市区?|城市|市|区?县|国家|区域|项目|指标|样[品本]|年份|甲|栏次?"
)
CODE_HEADING = _words(
    r"(.*[ _.-])?(id|code|zip|postcode|fips)|(.*[ _])?no\.|(serial|row|case|id)([ _]?(no|number))?"
    r"|no|nr|obs|index|#|unnamed: 0|(?-i:.*[a-z](ID|Id|Code))|adcode"
    r"|.*(序号|编号|代码|编码|学号|工号|邮编|区号|代号|证号|id号)"
)
YEAR_HEADING = _words(r"year|年[份度]?")
DESIGN_HEADING = _words(
    r"(plot|block|rep|replicate|replication)([ _]?(no|number))?|(小区|区组|重复)号?( [a-z .]+)?"
)
RANK_HEADING = _words(r"((.*[ _])?rank(ing)?|.*(位次|排名|名次|排位)( [a-z ]+)?)( \(\d+\))?")
HEADING = _words(rf"{NAME_HEADING.pattern}|{CODE_HEADING.pattern}|\(?(units?|(计量)?单位)\)?[:：]?")
TOTAL = _words(
    r"(全[国省市区县州]|.*[合总小]计|总和|总数|全[国省市]平均(水平)?"
    r"|(.* |sub-?)?totals?|total(,| of| for| all) .*|national average|whole country|nationwide)"
    r"( ?[(（].*[)）]| total)?[:：]?"
)
# These also occur as ordinary categories ("average" as a rating).
SUMMARY = _words(
    r"((.* )?(average|mean)|median|sum|total|all|overall|national"
    r"|.*平均[值数分]?|均[值分]|标准差|中位数|总体|全部)[:：]?"
)
ABOVE_PROVINCES = _words(r"china|中国|(东部|中部|西部|东北|华[北东中南]|西[南北])(地区)?")
OF_WHICH = _words(r"([#＃] ?[^\d\s]|其中|of which).*")
NOTE = _words(
    r"((notes?|sources?|data source|units?|注\d*|备注|说明|(资料|数据)?来源|单位) ?([:：].*)?)"
)

# These are searched for inside a cell. CUE is in every name of a summary or a part, in lower case.
CUE = re.compile(
    r"( (?:total|sub|aver|me[ad]|sum|all|overa|nation|whole|china|of w)"
    r"|计|全|总|均|标准差|中[位国部]|其中|东[部北]|西[部南北]|华[北东中南]|#|＃)"
)
REMARK = _words(r"[:：]$|^\(?(notes?|sources?|units?|注|单位|来源) ?[:：]")
TITLE = _words(r"(table|表) ?\d|\w+[:：]")
SUM_HEADING = _words(r"(?<![a-z])((sub)?total|sum)(?![a-z])|[合总小]计|总[和分值额]")
# Before an English word, # more often means "number of".
PART_HEADING = _words(r"(^|\s)[#＃] ?[\u4e00-\u9fff]|其中|of which")
KINDS = _words("distance|距离"), _words("correl|相关")  # of matrix
CONTINUED = _words(r"续|continued|cont'd")
