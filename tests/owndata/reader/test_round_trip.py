"""Random tables, written in the forms that people use, come back unchanged or are refused."""

import csv
import io
import random

import numpy as np
import openpyxl
import pandas as pd

import cluster_lessons as cl
from cluster_lessons.owndata.reader.reader import read

NAMES = {
    "en": ["Alder", "Birch Hill", "St. Mary", "Zürich", "O'Hare", "Elm", "Fir Tree Bay", "Oak"],
    "zh": list(cl.load("regional_economy", lang="zh").index),
}
HEADINGS = {
    "en": ["firm", "income", "rate", "people", "output", "cost"],
    "zh": ["地区", "食品", "衣着", "居住", "医疗保健", "交通和通信"],
}
FULL_WIDTH = str.maketrans("0123456789.", "０１２３４５６７８９．")


def random_table(draw, lang):
    names = draw.sample(NAMES[lang], draw.randint(3, 8))
    columns = {}
    years = draw.random() < 0.2
    for position, heading in enumerate(HEADINGS[lang][1 : draw.randint(2, 6)]):
        size, places = 10 ** draw.randint(0, 7), draw.randint(0, 4)
        low = draw.choice([0, 0, -size])
        values = [round(draw.uniform(low, size), places) + 0.0 for _ in names]
        if draw.random() < 0.2:
            values[draw.randrange(len(values))] = np.nan
        columns[str(2020 - position) if years else heading] = values, places
    return names, columns


def written(draw, lang):
    """A file's bytes, and the names, headings and values that it holds."""
    names, columns = random_table(draw, lang)
    separator = draw.choice([",", ",", ";", "\t", " ", "xlsx"])
    decimal = draw.choice(".,") if separator in ";\t" else "."
    group = draw.choice(["", "", ".,".replace(decimal, ""), "\u00a0" if lang == "en" else ""])
    gap = draw.choice(["NA", "—", "…", "-", "n/a", *([] if separator == " " else ["", ""])])
    percent = draw.choice([None, None, *columns])
    wide = lang == "zh" and draw.random() < 0.1

    def spell(value, places, heading):
        if np.isnan(value):
            return gap
        if separator == "xlsx" and heading != percent:
            return value
        text = f"{value:,.{places}f}".translate({ord(","): group, ord("."): decimal})
        return (text.translate(FULL_WIDTH) if wide else text) + "%" * (heading == percent)

    pad = " ".join if lang == "zh" and draw.random() < 0.3 else str
    rows = [
        [pad(name), *(spell(values[row], places, key) for key, (values, places) in columns.items())]
        for row, name in enumerate(names)
    ]
    if draw.random() < 0.3:
        total = [spell(np.nansum(values), places, key) for key, (values, places) in columns.items()]
        rows.insert(draw.choice([0, len(rows)]), ["Total" if lang == "en" else "合计", *total])
    if draw.random() < 0.2:
        rows.insert(draw.randrange(len(rows)), [])
    form = draw.choice(["full"] * 4 + ["no corner", "short", "none"])
    if form != "none":
        corner = {"full": [HEADINGS[lang][0]], "no corner": [""], "short": []}[form]
        rows.insert(0, [*(corner or [""] * (separator == "xlsx")), *columns])
    titles = {"en": ["Table 3 Output, by firm", "Unit: yuan"], "zh": ["各地区支出", "单位：元"]}
    rows[:0] = [[title] for title in titles[lang][: draw.randint(0, 2)]]
    if draw.random() < 0.3:
        rows += [[]] * draw.randint(0, 1) + [["Source: survey, 2020" if lang == "en" else "注：略"]]

    if separator == "xlsx":
        workbook, buffer = openpyxl.Workbook(), io.BytesIO()
        margin = [None] * draw.randint(0, 2)
        for row in rows:
            workbook.active.append(margin + row)
        workbook.save(buffer)
        data = buffer.getvalue()
    else:
        text = io.StringIO()
        if separator == " ":
            text.writelines(" ".join(row) + "\n" for row in rows)
        else:
            ends = draw.choice(["\n", "\r\n", "\r"])
            csv.writer(text, delimiter=separator, lineterminator=ends).writerows(rows)
        code = draw.choice(["utf-8", "utf-8-sig", "utf-16", "cp1252" if lang == "en" else "gbk"])
        data = text.getvalue().encode(code)
    values = np.array([values for values, _places in columns.values()]).T
    return data, names, None if form == "none" else list(columns), values


def outcome(seed):
    draw = random.Random(seed)
    data, names, headings, values = written(draw, draw.choice(["en", "zh"]))
    try:
        reading = read({"name": "table", "content": data})
    except cl.InputError:
        return "refused"
    table, notes = reading.table, " ".join(reading.notes)
    if "read as decimal" in notes and not np.array_equal(table, values, equal_nan=True):
        return "refused"  # nothing in the file proves its decimal mark, and the notice says so
    # A row with no numbers at all may be set aside, provided that it is named.
    told = [np.isnan(row).all() and name in notes for name, row in zip(names, values, strict=True)]
    # So may a lone heading that cannot be told from a title.
    if headings is None or (len(headings) == 1 and f"“{headings[0]}”" in notes):
        headings = [f"x{number + 1}" for number in range(values.shape[1])]
    expected = pd.DataFrame(values, names, headings)
    return "same" if table.equals(expected[~np.array(told)]) else f"seed {seed} differs"


def test_no_silent_difference():
    outcomes = [outcome(seed) for seed in range(1000)]
    assert set(outcomes) <= {"same", "refused"}
    assert outcomes.count("same") > 930
