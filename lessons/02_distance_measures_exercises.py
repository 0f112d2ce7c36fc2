"""Exercises of lesson 2: distances, standardization and the similarity of variables."""

import numpy as np
import pandas as pd
from scipy.spatial.distance import pdist

import cluster_lessons as cl
from cluster_lessons.exercises.answers import AnyOf, Names, Numbers, Parts
from cluster_lessons.exercises.wording import say, written


def _two_cases(draw):
    cases = draw.table("AB", ["x1", "x2", "x3", "x4"], 0, 15)
    gaps = _gaps(cases)
    # The widest gap is negative, so that a forgotten absolute value shows in every part.
    draw.require(gaps.all() and 0 < gaps.max() < -gaps.min())
    return cases


def _gaps(cases):
    a, b = cases.to_numpy()
    return a - b


def cityblock_euclidean_chebyshev(cases):
    sizes = abs(cases.loc["A"] - cases.loc["B"]).to_numpy()
    return sizes.sum(), np.sqrt((sizes**2).sum()), sizes.max()


def _three_distances(cases, **slips):
    right = dict(zip(["cityblock", "euclidean", "chebyshev"], cityblock_euclidean_chebyshev(cases), strict=True))
    return tuple((right | slips).values())


def _working_for_three_distances(cases):
    sizes = abs(_gaps(cases))
    walk = f"{' + '.join(map(str, sizes))} = {sizes.sum()}"
    line = f"√({' + '.join(f'{size}²' for size in sizes)}) = √{sizes @ sizes} = {written(np.sqrt(sizes @ sizes))}"
    return {
        "en": f"The differences, without their signs, are {written(sizes)}.\n\n- City-block: {walk}\n- Euclidean: {line}\n- Chebyshev: the largest, {sizes.max()}",
        "zh": f"各指标之差的绝对值为 {written(sizes)}。\n\n- 绝对值距离：{walk}\n- 欧氏距离：{line}\n- 切比雪夫距离：取最大者，{sizes.max()}",
    }


three_distances = cl.Exercise(
    "three_distances",
    "hand",
    prompt={
        "en": "Cases A and B have four made-up variables. Find their city-block, Euclidean and Chebyshev distances, the Euclidean to two decimal places.",
        "zh": "样品 A 和 B 各有四个指标（虚构数据）。求它们的绝对值距离、欧氏距离和切比雪夫距离，欧氏距离保留两位小数。",
    },
    entry={"en": "Use pencil and paper.", "zh": "请用纸笔计算。"},
    shown={"cases": ""},
    asked={"cityblock": {"en": "City-block distance", "zh": "绝对值距离"}, "euclidean": {"en": "Euclidean distance", "zh": "欧氏距离"}, "chebyshev": {"en": "Chebyshev distance", "zh": "切比雪夫距离"}},
    given=_two_cases,
    solution=cityblock_euclidean_chebyshev,
    working=_working_for_three_distances,
    answer=Parts(Numbers(), Numbers(), Numbers()),
    mistakes={
        lambda cases: _three_distances(cases, euclidean=(_gaps(cases) ** 2).sum()): {
            "en": "Your second number is the *squared* Euclidean distance. One step is left.",
            "zh": "你的第二个数是欧氏距离的*平方*，还差一步。",
        },
        lambda cases: _three_distances(cases, cityblock=abs(_gaps(cases).sum())): {
            "en": "In your city-block distance, positive and negative differences canceled. Drop the signs before you add.",
            "zh": "算绝对值距离时，正负差值相互抵消了。先取绝对值再相加。",
        },
        lambda cases: _three_distances(cases, chebyshev=_gaps(cases).max()): {
            "en": "For Chebyshev you took the largest positive difference. A negative one can be wider.",
            "zh": "算切比雪夫距离时，你取的是最大的正差值。负差值的绝对值可能更大。",
        },
        lambda cases: _three_distances(cases, cityblock=_gaps(cases).sum(), chebyshev=_gaps(cases).max()): {
            "en": "You kept the signs of the differences. A distance uses only their sizes.",
            "zh": "你保留了差值的正负号。距离只看差值的大小。",
        },
    },
    hint={
        "en": "Write down the four differences without their signs. All three distances use them.",
        "zh": "先写出四个差值的绝对值，三种距离都由它们算出。",
    },
)


def _points_around_p(draw):
    """P, a point nearly in line with it, one on a diagonal, and two that are farther either way."""
    side = draw.integer(3, 5)
    along = draw.integer(side + 1, 2 * side - 2)
    steps = [(along, draw.integer(0, 1)), (side, side), (draw.integer(9, 10), draw.integer(2, 5)), (draw.integer(6, 9), draw.integer(6, 9))]
    turns = draw.sample(range(4), 4)  # each in a quadrant of its own
    places = [complex(*step) * 1j**turn for step, turn in zip(steps, turns, strict=True)]
    offsets = np.rint([[place.real, place.imag] for place in draw.sample(places, 4)]).astype(int)
    return pd.DataFrame(np.vstack([[0, 0], offsets]) + draw.integers(10, 12, 2), [*"PABCD"], ["x", "y"])


def sizes_from_p(points):
    return abs(points.iloc[1:] - points.iloc[0])


def smallest(distances):
    return distances.idxmin(), distances.min()


def nearest_by_two_distances(points):
    sizes = sizes_from_p(points)
    return *smallest(sizes.sum(axis=1)), *smallest(sizes.max(axis=1))


def _grid(points):
    import matplotlib.pyplot as plt

    _figure, ax = plt.subplots(figsize=(4.8, 4.8), layout="constrained")
    for name, (x, y) in points.iterrows():
        ax.plot(x, y, "s" if name == "P" else "o", color="C1" if name == "P" else "C0")
        ax.annotate(name, (x, y), (5, 5), textcoords="offset points", weight="bold")
    ax.set(xlim=(-1, 23), ylim=(-1, 23), xticks=range(0, 23, 2), yticks=range(0, 23, 2), xlabel="x", ylabel="y", aspect="equal")
    ax.set_xticks(range(23), minor=True)
    ax.set_yticks(range(23), minor=True)
    ax.grid(True, which="both", color="0.8")
    return ax


def _working_for_the_grid(points):
    heads = say({"en": "| Point | Across | Up or down | City-block | Chebyshev |", "zh": "| 点 | 横向之差 | 纵向之差 | 绝对值距离 | 切比雪夫距离 |"})
    rows = [f"| {name} {written(points.loc[name])} | {x} | {y} | {x + y} | {max(x, y)} |" for name, (x, y) in sizes_from_p(points).iterrows()]
    return "\n".join([f"P = {written(points.loc['P'])}", "", heads, "|---" * 5 + "|", *rows])


nearest_on_the_grid = cl.Exercise(
    "nearest_on_the_grid",
    "hand",
    prompt={
        "en": "The figure shows five made-up points on a grid of unit squares. Which point is nearest to P by city-block distance, and how far away is it? And by Chebyshev distance?",
        "zh": "图中是单位方格上的五个点（虚构数据）。按绝对值距离，哪个点离 P 最近？距离是多少？按切比雪夫距离呢？",
    },
    entry={
        "en": "Count the squares. Put each letter in quotes.",
        "zh": "请在图上数方格。字母要加英文引号。",
    },
    figure=_grid,
    alt={
        "en": "A square grid with the point P near its middle, and A, B, C and D around it.",
        "zh": "网格图，点 P 在中部，A、B、C、D 在它的周围。",
    },
    asked={
        "by_cityblock": {"en": "Nearest by city-block", "zh": "按绝对值距离最近的点"},
        "cityblock": {"en": "Its city-block distance", "zh": "它的绝对值距离"},
        "by_chebyshev": {"en": "Nearest by Chebyshev", "zh": "按切比雪夫距离最近的点"},
        "chebyshev": {"en": "Its Chebyshev distance", "zh": "它的切比雪夫距离"},
    },
    given=_points_around_p,
    solution=nearest_by_two_distances,
    working=_working_for_the_grid,
    answer=Parts(Names(among="ABCD"), Numbers(), Names(among="ABCD"), Numbers()),
    mistakes={
        lambda points: nearest_by_two_distances(points)[2:] + nearest_by_two_distances(points)[:2]: {
            "en": "The two distances are swapped. It is city-block that adds the two differences.",
            "zh": "两种距离用反了。把两个差相加的是绝对值距离。",
        },
        lambda points: nearest_by_two_distances(points)[:2] + smallest(sizes_from_p(points).min(axis=1)): {
            "en": "For Chebyshev you took each point's smaller difference. Take its larger one, then compare the points.",
            "zh": "求切比雪夫距离时，你取了每个点较小的那个差。应当先取较大的差，再比较各点。",
        },
    },
    hint={
        "en": "For each point, count the squares across from P and the squares up or down.",
        "zh": "对每个点，分别数出它与 P 在横向和纵向上相差几格。",
    },
)


def _vectors_and_order(draw):
    size = draw.integer(3, 6)
    return draw.numbers(0, 9, size), draw.numbers(0, 9, size), draw.choice([3, 5])


def _vectors_and_any_order(draw):
    size = draw.integer(2, 8)
    return draw.numbers(-9, 9, size), draw.numbers(-9, 9, size), draw.choice([0.5, 1, 1.5, 2, 4])


def minkowski(a, b, p):
    return (abs(a - b) ** p).sum() ** (1 / p)


def _power_sum(a, b, p):
    return (np.abs(a - b) ** p).sum()


write_minkowski = cl.Exercise(
    "write_minkowski",
    "function",
    prompt={
        "en": "Write `minkowski(a, b, p)`, which returns the Minkowski distance of order `p` between two numpy arrays of equal length. Use the formula, not a ready-made function. Arithmetic on arrays works item by item.",
        "zh": "编写函数 `minkowski(a, b, p)`，返回两个等长 numpy 数组之间的 `p` 阶明氏距离。请按公式来写，不要调用现成的函数。数组的运算是逐项进行的。",
    },
    shown={"a": "", "b": "", "order": ""},
    show="a, b, order",
    starter="""
def minkowski(a, b, p):
    return ...
""",
    given=_vectors_and_order,
    solution=minkowski,
    trial=_vectors_and_any_order,
    mistakes={
        _power_sum: {
            "en": "That is the sum of the powers. Its root is still to be taken.",
            "zh": "这是各项乘方之和，还没有开方。",
        },
        lambda a, b, p: _power_sum(a, b, p) / p: {
            "en": "Python reads `x ** 1 / p` as `(x ** 1) / p`. The exponent needs parentheses.",
            "zh": "Python 把 `x ** 1 / p` 理解为 `(x ** 1) / p`。指数要加括号。",
        },
        lambda a, b, p: _power_sum(a, b, p) ** 0.5: {
            "en": "You took a square root. The root must match the order `p`.",
            "zh": "你开的是平方根。开几次方要与阶数 `p` 一致。",
        },
        lambda a, b, p: ((a - b) ** p).sum() ** (1 / p): {
            "en": "An odd power keeps the sign of a negative difference. Take absolute values first.",
            "zh": "负的差值取奇数次方仍是负数。先取绝对值。",
        },
        lambda a, b, p: _power_sum(a, b, 2) ** 0.5: {
            "en": "That is the Euclidean distance, whatever the order. Use `p`.",
            "zh": "不管阶数是多少，你算的都是欧氏距离。要用上 `p`。",
        },
    },
    hint={
        "en": "Subtract, drop the signs, raise to the power `p`, add up, and undo the power.",
        "zh": "相减，取绝对值，取 `p` 次方，求和，最后开方。",
    },
    forbid=["norm", "vector_norm", "minkowski_distance"],
)


def _small_table(draw):
    x = draw.numbers(1, 9, (draw.integer(4, 6), 3)) * [1, 10, 100]
    draw.require(np.ptp(x, axis=0).all())
    return x.round(1)


def _wider_table(draw):
    width = draw.integer(4, 5)
    x = draw.numbers(1, 9, (draw.integer(4, 9), width)) * draw.sample([1, 5, 10, 50, 100], width)
    draw.require(np.ptp(x, axis=0).all())
    return x.round(1)


def z_scores(x):
    return (x - x.mean(axis=0)) / x.std(axis=0, ddof=1)


def centered(x):
    return x - x.mean(axis=0)


write_z_scores = cl.Exercise(
    "write_z_scores",
    "function",
    prompt={
        "en": 'Write `z_scores(x)` for a whole table held as a two-dimensional **numpy** array, and return an array of the same shape. Unlike pandas, numpy sets two traps. Its `.mean()` and `.std()` pool all the numbers unless you pass `axis=0`, meaning "down each column". And its `.std()` divides by $n$ minus the argument `ddof`, which is 0 unless you set it.',
        "zh": "编写函数 `z_scores(x)`：`x` 是存放整张表的二维 **numpy** 数组，返回同样形状的 z 分数数组。numpy 有两处与 pandas 不同，需要注意：一是 `.mean()` 和 `.std()` 默认把所有的数混在一起算，传入 `axis=0` 才是按列计算；二是 `.std()` 的分母是 $n$ 减去参数 `ddof`，而 `ddof` 默认为 0。",
    },
    shown={"x": ""},
    starter="""
def z_scores(x):
    return ...
""",
    given=_small_table,
    solution=z_scores,
    trial=_wider_table,
    mistakes={
        lambda x: centered(x) / x.std(axis=0): {
            "en": "Your standard deviation divides by n, as numpy does unless told otherwise. This course, like SPSS, divides by n − 1.",
            "zh": "你的标准差以 n 为分母，这是 numpy 的默认做法。本课程与 SPSS 一样，用 n − 1。",
        },
        lambda x: (x - x.mean()) / x.std(ddof=1): {
            "en": "You used one mean and one standard deviation for the whole table. Each column needs its own.",
            "zh": "你对整张表只用了一个均值和一个标准差。每一列要用它自己的。",
        },
        lambda x: (x - x.mean()) / x.std(): {
            "en": "Unlike pandas, numpy pools all the columns and divides by n. Set `axis` and `ddof`.",
            "zh": "与 pandas 不同，numpy 默认把各列混在一起算，而且以 n 为分母。请设置 `axis` 和 `ddof`。",
        },
        lambda x: centered(x) / x.std(ddof=1): {
            "en": "Each column has its own mean, but not yet its own spread. `.std` needs `axis` too.",
            "zh": "均值已经按列计算了，标准差还没有：`.std` 也要指定 `axis`。",
        },
        lambda x: centered(x) / x.var(axis=0, ddof=1): {
            "en": "You divided by the variance. Divide by the standard deviation.",
            "zh": "你除以了方差，应当除以标准差。",
        },
        lambda x: x - x.mean(axis=0) / x.std(axis=0, ddof=1): {
            "en": "Python divides before it subtracts. Put the subtraction in parentheses.",
            "zh": "Python 先算除法后算减法。给减法加上括号。",
        },
    },
    hint={
        "en": "Every column of your result should have mean 0 and standard deviation 1.",
        "zh": "结果的每一列都应当均值为 0、标准差为 1。",
    },
    forbid=["zscore", "zmap"],
)


def _regions_and_one(draw):
    table = draw.rows(cl.load("regional_economy"), 12)
    return table, draw.choice(table.index.tolist())


def nearest_to(table, name, metric="euclidean"):
    return smallest(cl.distances(table, metric)[name].drop(name))


def nearest_in_z_scores(table, name):
    return nearest_to(cl.standardize(table), name)


nearest_region = cl.Exercise(
    "nearest_region",
    "table",
    prompt={
        "en": "The table holds six indicators for some of the regions, and one region is named. Turn all six columns of *this* table into z-scores. Which region is then nearest to the named one by Euclidean distance, and how far away is it, to two decimal places?",
        "zh": "数据表是部分地区的六项指标，另指定了其中一个地区。把**这张表**的六列都化成 z 分数之后，按欧氏距离，哪个地区离指定的地区最近？距离是多少？保留两位小数。",
    },
    entry={
        "en": "The table is `my_economy` and the region is `my_region`. Give the name in quotes. Any `cl` function is allowed.",
        "zh": "数据表是 `my_economy`，指定的地区是 `my_region`。地区名要加引号。可以使用 `cl` 的任何函数。",
    },
    shown={"my_economy": {"en": "Indicators, 2006", "zh": "2006 年的指标"}, "my_region": {"en": "The named region", "zh": "指定的地区"}},
    show="my_region",
    asked={"neighbor": {"en": "Nearest region", "zh": "最近的地区"}, "how_far": {"en": "Distance", "zh": "距离"}},
    given=_regions_and_one,
    solution=nearest_in_z_scores,
    answer=Parts(Names(), Numbers()),
    mistakes={
        nearest_to: {
            "en": "That is the answer in raw units, where revenue decides. Standardize first.",
            "zh": "这是用原始单位算出的结果，完全由财政收入决定。先标准化。",
        },
        lambda table, name: (name, 0): {
            "en": "Every region is at distance 0 from itself. Drop it before you look for the smallest.",
            "zh": "每个地区到自己的距离都是 0。先去掉它自己，再找最小值。",
        },
        lambda table, name: nearest_to(cl.standardize(table), name, "sqeuclidean"): {
            "en": "The region is right, but that is its *squared* distance.",
            "zh": "地区找对了，但这是距离的*平方*。",
        },
        lambda table, name: nearest_to(cl.standardize(cl.load("regional_economy")).loc[table.index], name): {
            "en": "Your z-scores come from all 31 regions. Standardize your own table.",
            "zh": "你的 z 分数是用全部 31 个地区算的。请对你自己的数据表作标准化。",
        },
    },
    hint={
        "en": "Standardize, make the distance matrix, and read the column of your region.",
        "zh": "先标准化，再求距离矩阵，然后看指定地区的那一列。",
    },
)

which_scaling = cl.Exercise(
    "which_scaling",
    "interpret",
    prompt={
        "en": "A clinic records children's weight in grams and their height in meters. It wants both to count, and wants the same clusters if it later switches to kilograms. Which treatment does that?",
        "zh": "某诊所记录儿童的体重（克）和身高（米）。他们希望两个指标都起作用，而且以后体重改用千克时，聚类结果不变。哪种处理能做到？",
    },
    options={
        "a": (
            {
                "en": "Centering, because it gives both variables a mean of 0.",
                "zh": "中心化，因为它使两个指标的均值都为 0。",
            },
            {
                "en": "Subtracting the same number from two cases leaves their difference as it was.",
                "zh": "两个样品减去同一个数，它们的差并没有变。",
            },
        ),
        "b": (
            {
                "en": "Square roots, because they shrink the large numbers most.",
                "zh": "平方根变换，因为数越大被压缩得越多。",
            },
            {
                "en": "That helps, but weights in grams and in kilograms would still give other answers.",
                "zh": "有些帮助，但体重用克还是用千克，结果仍会不同。",
            },
        ),
        "c": (
            {
                "en": "None is needed, as long as the distance is city-block and nothing is squared.",
                "zh": "不必作任何变换，只要改用不对差值作平方的绝对值距离就可以了。",
            },
            {
                "en": "Thousands of grams still swamp tenths of a meter when the two are added.",
                "zh": "体重的差以克计有好几千，身高的差只有零点几，相加时后者仍然几乎不起作用。",
            },
        ),
        "d": (
            {
                "en": "Range 0 to 1, because it divides each variable by its own spread.",
                "zh": "“范围 0 到 1”，因为每个指标都除以了自己的极差。",
            },
            {
                "en": "The unit cancels in the division, and both variables then span the same interval.",
                "zh": "单位在相除时约掉了，两个指标的取值范围也变得相同。",
            },
        ),
    },
    solution="d",
)


def _three_indicators(draw):
    columns = ["government_revenue", "fixed_investment", "retail_sales"]
    return draw.rows(cl.load("regional_economy"), 15)[columns]


def farthest_from_first(table, metric="mahalanobis"):
    from_first = cl.distances(table, metric).iloc[:, 0]
    return from_first.idxmax(), from_first.max()


farthest_by_mahalanobis = cl.Exercise(
    "farthest_by_mahalanobis",
    "table",
    prompt={
        "en": "The table holds three strongly correlated variables for some of the regions. By Mahalanobis distance, which region is **farthest** from the one in the first row, and how far, to two decimal places?",
        "zh": "数据表是部分地区的三个高度相关的指标。按马氏距离，哪个地区离第一行的地区**最远**？距离是多少？保留两位小数。",
    },
    entry={
        "en": "The table is `my_three`. Give the name in quotes. `idxmax` is the opposite of `idxmin`.",
        "zh": "数据表是 `my_three`。地区名要加引号。`idxmax` 的作用与 `idxmin` 相反。",
    },
    shown={"my_three": ""},
    show="my_three.head()",
    asked={"farthest": {"en": "Farthest region", "zh": "最远的地区"}, "its_distance": {"en": "Distance", "zh": "距离"}},
    given=_three_indicators,
    solution=farthest_from_first,
    answer=Parts(Names(), Numbers()),
    mistakes={
        lambda table: farthest_from_first(cl.standardize(table), "euclidean"): {
            "en": "That is Euclidean distance on z-scores, which ignores the correlations.",
            "zh": "这是 z 分数的欧氏距离，没有考虑指标之间的相关。",
        },
        lambda table: farthest_from_first(table, "euclidean"): {
            "en": "That is Euclidean distance in raw units, as is Minkowski distance of order 2. Ask for Mahalanobis.",
            "zh": "这是原始单位下的欧氏距离（也就是 2 阶明氏距离）。题目要的是马氏距离。",
        },
        lambda table: nearest_to(table, table.index[0], "mahalanobis"): {
            "en": "That is the nearest region. The question asks for the farthest.",
            "zh": "这是最近的地区，题目问的是最远的。",
        },
    },
    hint={
        "en": "Make the Mahalanobis distance matrix of your table and read its first column.",
        "zh": "求出你的数据表的马氏距离矩阵，再看它的第一列。",
    },
)


def _two_variables(draw):
    x = draw.integers(1, 9, (4, 2))
    draw.require(all(len(set(column)) > 2 and column.sum() % 4 == 0 for column in x.T))  # whole means
    return pd.DataFrame(x, list("ABCD"), ["u", "v"])


def three_sums(table):
    """Σuv, Σu² and Σv², from the values as they are and then from their deviations."""
    x = table.to_numpy(dtype=float)
    return [(u @ v, u @ u, v @ v) for u, v in (x.T, centered(x).T)]


def two_similarities(table):
    return tuple(uv / np.sqrt(uu * vv) for uv, uu, vv in three_sums(table))


def _with_rounded_roots(r, table):
    sums = three_sums(table)
    return AnyOf(
        [uv / r(np.sqrt(uu * vv)) for uv, uu, vv in sums],
        [uv / r(r(np.sqrt(uu)) * r(np.sqrt(vv))) for uv, uu, vv in sums],
        [uv / (r(np.sqrt(uu)) * r(np.sqrt(vv))) for uv, uu, vv in sums],
        [r(uv / 3) / r(r(np.sqrt(r(uu / 3))) * r(np.sqrt(r(vv / 3)))) for uv, uu, vv in sums],  # covariance over standard deviations
    )


def _working_for_similarities(table):
    cosine, r = (f"Σuv = {written(uv)}, Σu² = {written(uu)}, Σv² = {written(vv)}; {written(uv)} / √({written(uu)} × {written(vv)}) = {written(uv / np.sqrt(uu * vv))}" for uv, uu, vv in three_sums(table))
    means, (u, v) = written(table.mean()), map(written, centered(table.to_numpy()).T)
    return {
        "en": f"Cosine: {cosine}.\n\nThe means are {means}, so after centering u = {u} and v = {v}.\n\nCorrelation: {r}.",
        "zh": f"夹角余弦：{cosine}。\n\n均值为 {means}，中心化后 u = {u}，v = {v}。\n\n相关系数：{r}。",
    }


cosine_and_correlation = cl.Exercise(
    "cosine_and_correlation",
    "hand",
    prompt={
        "en": "Two made-up variables, u and v, are measured on four cases. Find their cosine and their Pearson correlation, each to two decimal places.",
        "zh": "在四个样品上测得 u、v 两个指标（虚构数据）。求它们的夹角余弦和 Pearson 相关系数，各保留两位小数。",
    },
    entry={"en": "Use pencil and paper.", "zh": "请用纸笔计算。"},
    shown={"columns": ""},
    asked={"my_cosine": {"en": "Cosine", "zh": "夹角余弦"}, "my_correlation": {"en": "Correlation", "zh": "相关系数"}},
    given=_two_variables,
    solution=two_similarities,
    working=_working_for_similarities,
    rounded=_with_rounded_roots,
    answer=Parts(Numbers(), Numbers()),
    mistakes={
        lambda table: two_similarities(table)[:1] * 2: {
            "en": "Both of your numbers are the cosine. For the correlation, first subtract each column's mean.",
            "zh": "你的两个数都是夹角余弦。算相关系数要先减去各列的均值。",
        },
        lambda table: two_similarities(table)[::-1]: {
            "en": "You have them the wrong way round. It is the correlation that subtracts the means.",
            "zh": "两个数写反了。要减去均值的是相关系数。",
        },
        lambda table: [uv / (uu * vv) for uv, uu, vv in three_sums(table)]: {
            "en": "You divided by the sums of squares. Take their square roots first.",
            "zh": "你直接除以了平方和。要先开平方。",
        },
    },
    hint={
        "en": "Each needs three sums: of the products, with their signs, of the squares of u, and of the squares of v.",
        "zh": "每个系数都要算三个和：乘积之和（注意正负号）、u 的平方和、v 的平方和。",
    },
)

opposite_variables = cl.Exercise(
    "opposite_variables",
    "interpret",
    prompt={
        "en": "You are clustering variables in order to drop those that repeat others. Two of them, the share of people who live in cities and the share who work on farms, have $r=-0.98$ in your data. Which distance suits your purpose?",
        "zh": "你想通过指标聚类，去掉彼此重复的指标。在你的数据里，城镇人口比重与务农人口比重的相关系数为 $r=-0.98$。哪种距离符合你的目的？",
    },
    options={
        "a": (
            {
                "en": "1 − |r|, which makes the two variables close.",
                "zh": "1 − |r|，它使这两个指标离得很近。",
            },
            {
                "en": "Either one predicts the other, so one is enough. The sign does not matter here.",
                "zh": "知道一个就能推知另一个，留一个就够了，正负号在这里无关紧要。",
            },
        ),
        "b": (
            {
                "en": "1 − r, which makes the two variables far apart.",
                "zh": "1 − r，它使这两个指标离得很远。",
            },
            {
                "en": "They would land in different clusters, and you would keep the same fact twice.",
                "zh": "这样它们会落入不同的类，同一条信息就被保留了两次。",
            },
        ),
        "c": (
            {
                "en": "r itself, since it already measures how alike they are.",
                "zh": "直接用 r，因为它本来就衡量相似程度。",
            },
            {
                "en": "A similarity is largest for identical variables. A distance must be 0 for them.",
                "zh": "两个指标完全相同时，相似系数最大，而距离应当为 0。",
            },
        ),
        "d": (
            {
                "en": "The Euclidean distance between the two raw columns.",
                "zh": "两列原始数据之间的欧氏距离。",
            },
            {
                "en": "That compares the sizes of the numbers, not whether one predicts the other.",
                "zh": "它比较的是数值的大小，而不是能否由一个推知另一个。",
            },
        ),
    },
    solution="a",
)


def _table_and_metric(draw, metrics=("cityblock", "chebyshev")):
    x = _wider_table(draw)
    return pd.DataFrame(x, columns=[f"x{j + 1}" for j in range(x.shape[1])]), draw.choice(metrics)


def largest_distance(table, metric):
    z = (table - table.mean()) / table.std()
    return pdist(z, metric).max()


largest_distance_in_scipy = cl.Exercise(
    "largest_distance_in_scipy",
    "function",
    prompt={
        "en": "Write `largest_distance(table, metric)`. It takes a pandas table and the name of a distance, turns the columns into z-scores (dividing by ${n-1}$ in $s$), and returns the largest distance between any two rows. Use pandas, SciPy or scikit-learn, but nothing from `cl`.",
        "zh": "编写函数 `largest_distance(table, metric)`：输入一张 pandas 数据表和一种距离的名称，把各列化成 z 分数（求 $s$ 时以 ${n-1}$ 为分母），返回任意两行之间距离的最大值。可以使用 pandas、SciPy 或 scikit-learn，不能使用 `cl`。",
    },
    shown={"my_table": "", "my_metric": ""},
    starter="""
from scipy.spatial.distance import pdist


def largest_distance(table, metric):
    ...
""",
    given=_table_and_metric,
    trial=lambda draw: _table_and_metric(draw, ("euclidean", "sqeuclidean")),
    solution=largest_distance,
    mistakes={
        lambda table, metric: pdist(table, metric).max(): {
            "en": "That is in the raw units. Standardize the columns first.",
            "zh": "这是用原始数据算出的。应先对各列作标准化。",
        },
        lambda table, metric: pdist(centered(table.to_numpy()) / table.to_numpy().std(axis=0), metric).max(): {
            "en": "Your z-scores divide by n, as `StandardScaler` and numpy do. pandas divides by n − 1.",
            "zh": "你的 z 分数以 n 为分母，`StandardScaler` 和 numpy 都是如此。pandas 以 n − 1 为分母。",
        },
        lambda table, metric: pdist(z_scores(table.to_numpy())).max(): {
            "en": "That is always the Euclidean distance. Pass `metric` on to `pdist`.",
            "zh": "你算的总是欧氏距离。要把 `metric` 传给 `pdist`。",
        },
    },
    hint={
        "en": "`pdist` returns the distance of every pair, and `.max()` the largest of them.",
        "zh": "`pdist` 返回每一对样品的距离，`.max()` 取其中最大的。",
    },
    allow=["scipy", "sklearn"],
)
