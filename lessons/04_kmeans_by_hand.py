# %% [markdown] tags=["en"] quoted="31 90"
# # 4 · K-means by hand
#
# Suppose you must sort China's 31 regions into three tiers by what their urban households spend on
# food and housing. You already know how many groups you want, so do you need a whole tree? K-means
# goes straight for the three groups: it guesses, then improves the guess until nothing changes. It
# is simple and quick, but can settle on a poor answer without warning.
#
# **You will be able to**
#
# - carry out a k-means pass by hand, and write the whole algorithm in numpy;
# - say what k-means minimizes, why it stops, and what each stopping rule does;
# - guard against a bad start with k-means++ and restarts, and make a first choice of $k$;
# - recognize outliers, noise and shapes that mislead it.
#
# Allow about 90 minutes, without the optional sections, and keep pencil and paper at hand.

# %% [markdown] tags=["zh"] quoted="31 90"
# # 第 4 课 · 手算快速聚类
#
# 假如要按城镇居民的食品和居住支出，把我国 31 个省、自治区、直辖市（不含港澳台）分成三档。类数既然已经定了，还有必要建一整棵树吗？**快速聚类**（k-means，也叫 K 均值聚类）是最常用的**动态聚类法**：先粗略地分成三类，再反复调整，直到不再变化为止。它简单、快速，却可能停在一个很差的结果上而没有任何提示。
#
# **学习目标**
#
# - 会手算一轮迭代，并能用 numpy 写出完整的算法；
# - 能说明快速聚类的优化目标、收敛的原因和各种停止规则的作用；
# - 会用 k-means++ 和多次重启来避免不良的初始凝聚点，并初步确定类数；
# - 知道离群点、噪声和类的形状会怎样影响结果。
#
# 本课约需 90 分钟（不含选学内容），请备好纸笔。

# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

import cluster_lessons as cl

cl.setup("<<en || zh>>")

# %% [markdown] tags=["en"]
# Type your student id between the quotes, so that the exercises give you numbers of your own.

# %% [markdown] tags=["zh"]
# 在引号里填上学号，练习就会给出属于你自己的一组数据。

# %% tags=["begin"]
cl.begin("")  # <<your student id between the quotes || 在引号里填上学号>>

# %% [markdown] tags=["en"]
# ## 1. Assign, average, repeat
#
# K-means describes each cluster by one point, its **center**. If we knew the centers, each case
# could simply join the nearest. If we knew the clusters, each center would simply be a mean. We
# know neither, so we take turns.
#
# 1. Choose $k$, the number of clusters.
# 2. Choose $k$ **initial centers**: cases drawn at random, or cases you know to be typical.
# 3. **Assign** each case to its nearest center, by Euclidean distance.
# 4. **Average** (or *update*): move each center to the mean of its cases.
# 5. Repeat steps 3 and 4 until no case changes cluster.
#
# One round of steps 3 and 4 is a **pass**, or *iteration*. Here are six made-up points. Anyone can
# see two groups, but we start clumsily on purpose, with both centers on the left: at A and at C.

# %% [markdown] tags=["zh"]
# ## 1. 归类，求均值，再重复
#
# 快速聚类用一个点来代表一类，这个点叫作**类中心**（center，也叫聚类中心）。知道了中心，每个样品归到最近的中心即可；知道了分类，求均值即得中心。两者都未知时，就交替进行。
#
# 1. 确定类数 $k$。
# 2. 选 $k$ 个**初始凝聚点**（initial centers，SPSS 称为初始聚类中心）：可以随机抽取样品，也可以凭专业知识挑选典型的样品。
# 3. **归类**（分配）：按欧氏距离，把每个样品归到最近的中心。
# 4. **求均值**（更新）：把每个中心移到本类样品的均值处。
# 5. 重复第 3、4 步，直到没有样品再换类。
#
# 第 3、4 步各做一次，叫作一轮**迭代**（pass 或 iteration）。下面是虚构的六个点。它们显然分为两类，但我们故意把两个初始凝聚点都选在左边：A 和 C。

# %% [markdown] tags=["en", "slide"]
# ## Assign, average, repeat
#
# 1. Choose $k$
# 2. Choose $k$ initial centers
# 3. **Assign** each case to the nearest center
# 4. **Average**: move each center to its cases' mean
# 5. Repeat 3 and 4 until nothing changes

# %% [markdown] tags=["zh", "slide"]
# ## 归类，求均值，再重复
#
# 1. 确定类数 $k$
# 2. 选 $k$ 个初始凝聚点
# 3. **归类**：每个样品归到最近的中心
# 4. **求均值**：中心移到本类的均值处
# 5. 重复第 3、4 步，直到不再变化

# %% [markdown] tags=["en", "notes"]
# Sections 1 and 2: 23 minutes, with the pencil exercises. Usual slips: moving a center after each
# case, leaving the starting case out of its own mean, and believing that a center must be a case.

# %% [markdown] tags=["zh", "notes"]
# 第 1、2 节连同手算练习共 23 分钟。常见错误：每归一个样品就移动一次中心；求均值时漏掉充当初始凝聚点的那个样品；以为中心必须是某个样品。

# %% [markdown] tags=["en", "slide"]
# ## Six points and a clumsy start

# %% [markdown] tags=["zh", "slide"]
# ## 六个点，一组不良的初始凝聚点

# %% tags=["show"] alt="<<A, B and C lie at the lower left, D, E and F at the upper right. Stars mark A and C. || A、B、C 在左下方，D、E、F 在右上方，星号标在 A 和 C 上。>>"
six = pd.DataFrame({"x": [1, 1, 4, 7, 8, 9], "y": [1, 3, 2, 6, 5, 7]}, index=list("ABCDEF"))
ax = cl.plot.scatter(
    six,
    centers=six.loc[["A", "C"]].set_axis([1, 2]),
    title="<<Both centers start in the same group || 两个初始凝聚点落在了同一群里>>",
)
ax.set_xticks(range(1, 10))
ax.grid(True)

# %% [markdown] tags=["en"]
# **Pass 1, assign.** The nearest center is also the one at the smallest *squared* distance, so we
# can skip the square roots. B at (1, 3) is $0^2 + 2^2 = 4$ from center 1 at (1, 1), and
# $3^2 + 1^2 = 10$ from center 2 at (4, 2). It joins cluster 1. Do the other five on paper, then
# compare. In the code, `np.where(test, 1, 2)` gives 1 where the test holds and 2 elsewhere.

# %% [markdown] tags=["zh"]
# **第 1 轮：归类**。距离最近，也就是距离的**平方**最小，所以不必开方。B (1, 3) 到中心 1 (1, 1) 的距离平方是 $0^2 + 2^2 = 4$，到中心 2 (4, 2) 是 $3^2 + 1^2 = 10$，因此归入第 1 类。其余五个点请先在纸上算，再对照下表。代码中的 `np.where(条件, 1, 2)` 在条件成立处取 1，否则取 2。


# %%
def worksheet(first, second):
    """<<Each point's squared distance to two centers, and the nearer one. || 各点到两个中心的距离平方，以及较近的中心。>>"""
    to_first = ((six - first) ** 2).sum(axis=1)
    to_second = ((six - second) ** 2).sum(axis=1)
    sheet = six.copy()
    sheet["<<d² to center 1 || d²（中心 1）>>"] = to_first
    sheet["<<d² to center 2 || d²（中心 2）>>"] = to_second
    sheet["cluster"] = np.where(to_first <= to_second, 1, 2)
    return sheet


# %% [markdown] tags=["en", "slide"]
# ## Pass 1: each point joins the nearer center
#
# Where do the centers move now?

# %% [markdown] tags=["zh", "slide"]
# ## 第 1 轮：各点归到较近的中心
#
# 接下来，两个中心移到哪里？

# %% tags=["show"]
sheet = worksheet([1, 1], [4, 2])
sheet

# %% [markdown] tags=["en"]
# **Pass 1, average.** Only when every case is assigned do the centers move. Where to?

# %% [markdown] tags=["zh"]
# **第 1 轮：求均值**。所有样品都归好类之后，中心才移动。移到哪里？

# %% [markdown] tags=["en", "reveal"]
# Center 1 moves to the mean of A and B, (1, 2). Center 2 moves to the mean of C, D, E and F: ((4 +
# 7 + 8 + 9) / 4, (2 + 6 + 5 + 7) / 4) = (7, 5).

# %% [markdown] tags=["zh", "reveal"]
# 中心 1 移到 A、B 的均值 (1, 2)。中心 2 移到 C、D、E、F 的均值：((4 + 7 + 8 + 9) / 4, (2 + 6 + 5 + 7) / 4) = (7, 5)。

# %% [markdown] tags=["en"]
# **Pass 2.** Measure again from the new centers, which need not be cases. Exactly one point changes
# cluster. Which?

# %% [markdown] tags=["zh"]
# **第 2 轮**。现在的中心已经不是某个样品了，这没有关系。从新的中心重新计算距离，恰有一个样品换类，是哪一个？

# %% [markdown] tags=["en", "slide"]
# ## Pass 2: C changes sides
#
# The centers are now (1, 2) and (7, 5).

# %% [markdown] tags=["zh", "slide"]
# ## 第 2 轮：C 换了类
#
# 此时的中心是 (1, 2) 和 (7, 5)。

# %% tags=["show"]
means = six.groupby(sheet["cluster"]).mean()
worksheet(means.loc[1], means.loc[2])

# %% [markdown] tags=["en", "reveal"]
# C: its squared distances are now 9 to center 1 and 18 to center 2, so it leaves the very cluster
# it founded. The means become (2, 2) and (8, 6). In pass 3 nobody moves.

# %% [markdown] tags=["zh", "reveal"]
# 是 C：它到中心 1 的距离平方是 9，到中心 2 是 18，所以它虽是第 2 类的初始凝聚点，却改归第 1 类。新的均值是 (2, 2) 和 (8, 6)。第 3 轮不再有样品换类。

# %% [markdown] tags=["en", "slide"]
# ## Three passes repair the start

# %% [markdown] tags=["zh", "slide"]
# ## 三轮迭代，纠正了初始的错误

# %% [markdown] tags=["en"]
# In lesson 3 a merge was forever; k-means can repair its mistakes. When a pass moves nobody, the
# centers stay put too, and the run has **converged**.
#
# `cl.kmeans` does the same. Its `init` names the cases to start from. In the figure, each column is
# one pass: assigning above, averaging below.

# %% [markdown] tags=["zh"]
# 第 3 课的合并一经完成就不能撤销，快速聚类却可以纠正先前的错误。如果某一轮没有样品换类，中心也就不再移动，这时称算法**收敛**（converge）了。
#
# `cl.kmeans` 做的是同样的事，参数 `init` 指定用哪些样品作初始凝聚点。下图每一列是一轮迭代，上面是归类（分配样品），下面是求均值（更新中心）。

# %% tags=["show"] alt="<<Three passes on the six points. Center 2 travels to the upper right, and C changes to cluster 1. || 六个点的三轮迭代：中心 2 移向右上方，C 改归第 1 类。>>"
pencil = cl.kmeans(six, 2, init=["A", "C"])
cl.plot.kmeans_steps(pencil, title="<<How do the centers recover from the start? || 中心怎样移到合适的位置？>>");  # fmt: skip

# %% exercise="kmeans_pass"

# %% [markdown] tags=["en"] quoted="25 50"
# ## 2. What each pass improves
#
# What is getting better from pass to pass? Add up every case's squared distance to its own center:
#
# $$W = \sum_{i=1}^{n} \lVert x_i - c_{(i)} \rVert^2,$$
#
# where $c_{(i)}$ is the center of the cluster that holds case $i$. This **within-cluster sum of
# squares** is the total that Ward's method tried to keep small. Adding the smaller entry of each
# row of the first worksheet gives 0 + 4 + 0 + 25 + 25 + 50 = 104. Neither assigning nor averaging
# can ever raise it. Why not?

# %% [markdown] tags=["zh"] quoted="25 50"
# ## 2. 每一轮改进了什么
#
# 每一轮迭代改进的是什么？把每个样品到本类中心的距离平方加起来：
#
# $$W = \sum_{i=1}^{n} \lVert x_i - c_{(i)} \rVert^2,$$
#
# 其中 $c_{(i)}$ 是第 $i$ 个样品所在类的中心。$W$ 叫作**类内离差平方和**（within-cluster sum of squares），上一课的离差平方和法所要减小的也是它。把第一张计算表中每行较小的距离平方加起来，得 0 + 4 + 0 + 25 + 25 + 50 = 104。归类和求均值这两步都不会使它增大，为什么？

# %% [markdown] tags=["en", "slide"]
# ## K-means lowers the sum of squares
#
# $W$ adds up each case's squared distance to its center. Why does it never rise?

# %% [markdown] tags=["zh", "slide"]
# ## 快速聚类使类内离差平方和不断减小
#
# $W$ 是各样品到本类中心的距离平方之和。它为什么从不上升？

# %% [markdown] tags=["en", "reveal"]
# Assigning moves a case only to a nearer center. Averaging moves a center to the mean, the very
# point with the smallest sum of squared distances to its cases.

# %% [markdown] tags=["zh", "reveal"]
# 归类时，样品只会换到更近的中心；求均值时，中心移到均值处，而均值恰好是使距离平方和最小的那个点。

# %% tags=["show"]
six = pd.DataFrame({"x": [1, 1, 4, 7, 8, 9], "y": [1, 3, 2, 6, 5, 7]}, index=list("ABCDEF"))
pencil = cl.kmeans(six, 2, init=["A", "C"])
falling = {step.number: [step.assigned_ss, step.within_ss] for step in pencil.steps()}
moments = ["<<W after assigning || 归类后的 W>>", "<<W after averaging || 求均值后的 W>>"]
pd.DataFrame(falling, index=moments).T.rename_axis("iteration")

# %% [markdown] tags=["en"]
# $W$ goes 104, 30, 21, 12, and stays there. This is also why k-means must stop. There are only so
# many ways to divide the cases, and while $W$ keeps falling no division can come round twice.
# Notice what the argument does *not* promise: that the run stops at the lowest $W$ there is.

# %% [markdown] tags=["zh"]
# $W$ 依次是 104、30、21、12，此后不再变化。这也说明了算法为什么一定会停：样品的分法只有有限多种，只要 $W$ 还在下降，同一种分法就不会再次出现。但请注意，上述论证**并不保证**停下来时的 $W$ 是最小的。

# %% exercise="within_ss_by_hand"

# %% [markdown] tags=["en"]
# ## 3. Write it yourself
#
# You need three pieces of numpy. The first measures one case against all the centers at once.
# Subtracting a row from an array subtracts it from every row, and `.sum(axis=1)` adds along each
# row. `.argmin()` then gives the *position* of the smallest value, counted from 0. Here is C in
# pass 2:

# %% [markdown] tags=["zh"]
# ## 3. 自己写出算法
#
# 只需要三种 numpy 运算。第一个是一次算出某个样品到所有中心的距离：数组减去一行，等于它的每一行都减去这一行；`.sum(axis=1)` 对每行求和；`.argmin()` 再给出最小值的**位置**（从 0 数起）。以第 2 轮的 C 为例：

# %% [markdown] tags=["en", "slide"]
# ## Assign one case
#
# `argmin` gives the position of the nearest center.

# %% [markdown] tags=["zh", "slide"]
# ## 给一个样品归类
#
# `argmin` 给出最近的中心排在第几位。

# %% [markdown] tags=["en", "notes"]
# 20 minutes, with both exercises. Watch for a missing axis, and for an old array of centers changed
# in place, which makes the loop think it has converged after one pass.

# %% [markdown] tags=["zh", "notes"]
# 连同两道练习共 20 分钟。留意两种错误：漏写 axis；直接改写旧的中心数组，使循环在第一轮之后就误以为已经收敛。

# %% tags=["show-code"]
points = np.array([[1, 1], [1, 3], [4, 2], [7, 6], [8, 5], [9, 7]])
centers = np.array([[1.0, 2.0], [7.0, 5.0]])
squares = ((centers - points[2]) ** 2).sum(axis=1)
squares, int(squares.argmin())

# %% [markdown] tags=["en", "slide"]
# ## Average one cluster
#
# Pick its rows, then average down the columns.

# %% [markdown] tags=["zh", "slide"]
# ## 求一个类的均值
#
# 先挑出这一类的行，再按列求均值。

# %% [markdown] tags=["en"]
# The second piece averages one cluster. `labels == 1` is True for its members,
# `points[labels == 1]` keeps just those rows, and `.mean(axis=0)` averages down each column. In
# numpy we number the clusters from 0, to match `argmin`.

# %% [markdown] tags=["zh"]
# 第二个是求某一类的均值：`labels == 1` 在该类样品的位置上为 True，`points[labels == 1]` 只留下这些行，`.mean(axis=0)` 对每列求均值。为了与 `argmin` 一致，在 numpy 里类号从 0 编起。

# %% tags=["show-code"]
labels = np.array([0, 0, 0, 1, 1, 1])
points[labels == 1].mean(axis=0)

# %% [markdown] tags=["en"]
# The third tells you when to stop. `np.allclose(a, b)` asks whether two arrays are equal, give or
# take rounding. After pass 2 the centers have moved, so the loop must go on:

# %% [markdown] tags=["zh"]
# 第三个用来判断何时停止：`np.allclose(a, b)` 检查两个数组是否相等（允许舍入误差）。第 2 轮之后中心发生了移动，所以循环还得继续：

# %%
np.allclose(centers, [[2, 2], [8, 6]])

# %% exercise="write_assign"

# %% exercise="write_kmeans"

# %% [markdown] tags=["en"]
# ## 4. Three groups in a plane
#
# The next 90 points are **synthetic**: 30 scattered at random around each of (2, 2), (8, 3) and (5,
# 8), so we know the right answer. The *seed* given to `default_rng` makes the random numbers the
# same on every run. All three centers start in the lower left group, this time as coordinates.

# %% [markdown] tags=["zh"]
# ## 4. 平面上的三群点
#
# 下面的 90 个点是**模拟数据**：在 (2, 2)、(8, 3)、(5, 8) 周围各随机生成 30 个，所以我们知道正确答案。传给 `default_rng` 的**随机种子**（seed）保证每次运行得到同样的随机数。这一次直接给出初始凝聚点的坐标，三个都放在左下那一群里。

# %%
rng = np.random.default_rng(3)
true_centers = np.repeat([[2, 2], [8, 3], [5, 8]], 30, axis=0)
cloud = pd.DataFrame(true_centers + rng.normal(size=(90, 2)), columns=["x", "y"])

# %% [markdown] tags=["en", "slide"]
# ## The centers find their own groups

# %% [markdown] tags=["zh", "slide"]
# ## 三个中心分别移向三群点

# %% [markdown] tags=["en", "notes"]
# 7 minutes, and 8 more for the optional section 5. In the stepper, ask before each key press
# whether the points or the centers will change next.

# %% [markdown] tags=["zh", "notes"]
# 7 分钟；选学的第 5 节另需 8 分钟。逐步演示时，每次按键前先问：下一步变的是点的类别，还是中心的位置？

# %% tags=["show"] alt="<<Three centers start in one synthetic group, and two of them move out to the other groups. || 三个中心从同一群模拟点出发，其中两个移向另外两群。>>"
start = np.array([[1.0, 1.0], [3.0, 1.0], [2.0, 3.0]])
result = cl.kmeans(cloud, 3, init=start)
cl.plot.kmeans_steps(result, title="<<Two passes do nearly all the work (synthetic data) || 头两轮就完成了绝大部分工作（模拟数据）>>");  # fmt: skip

# %% [markdown] tags=["en"]
# The distant groups pull two centers out of the corner at once, and the later passes only tidy the
# borders (the figure skips pass 3). The result holds the `.labels`, $W$ as `.within_ss`, and the
# `.centers`, which land close to the three we built the data around:

# %% [markdown] tags=["zh"]
# 第一轮就有两个中心移向远处的两群点，后面几轮只是调整边界（图中略去了第 3 轮）。结果中有类号 `.labels`、类内离差平方和 `.within_ss` 和中心 `.centers`。最终的中心与生成数据时用的三个点很接近：

# %%
result.centers.round(2)

# %% [markdown] tags=["en", "slide"]
# ## Assign, average, one step at a time

# %% [markdown] tags=["zh", "slide"]
# ## 归类、求均值，一步一步看

# %% [markdown] tags=["en"]
# Now run it yourself, half a pass at a time. Things to try:
#
# - Before each step, say which will change: the points' clusters or the centers' places.
# - Set Start to random cases, move Step to the end, and change Seed. Does any start end with two
#   centers sharing one group?
# - With Step at the end, push the Outlier further and further off. What happens to the nearest
#   center?

# %% [markdown] tags=["zh"]
# 现在请亲手操作，每次走半轮。试一试：
#
# - 每走一步之前先说出：将要改变的是点的类别，还是中心的位置？
# - “凝聚点”改为随机选样品，把“步骤”拖到最后，再换几个“随机种子”。有没有哪一次，两个中心最后落在同一群里？
# - 停在最后一步，把“离群点”越拉越远，看看离它最近的中心会怎样。

# %% tags=["explorer", "show"]
cl.explore.kmeans(cloud, 3, init=start)

# %% [markdown] tags=["en"]
# ## 5. When to stop (optional)
#
# Programs offer three **stopping rules**, and stop as soon as one is met.
#
# | Rule | Stop when | In `cl.kmeans` |
# |---|---|---|
# | No change | no case changes cluster | always on |
# | Pass limit | a set number of passes is done | `max_iter`; SPSS's default is 10 |
# | Movement limit | no center moves further than a set amount | `tol`; 0 by default |
#
# As in SPSS, `tol` is a proportion of the smallest distance between the initial centers: 0.02 means
# 2% of it. The last two rules save time on huge tables. `.history` shows how far each center moved
# in each pass. Here are the first four passes on the same cloud, from another start.

# %% [markdown] tags=["zh"]
# ## 5. 停止规则（选学）
#
# 软件通常提供三种**停止规则**，满足任何一条就停。
#
# | 规则 | 何时停止 | 在 `cl.kmeans` 中 |
# |---|---|---|
# | 不再变化 | 没有样品换类 | 始终有效 |
# | 次数上限 | 迭代达到规定的轮数 | `max_iter`；SPSS 默认为 10 |
# | 收敛性标准 | 各中心的移动距离都不超过规定值 | `tol`；默认为 0 |
#
# 与 SPSS 一样，`tol` 是相对于初始凝聚点之间最小距离的比例，0.02 就是这个距离的 2%。后两条规则在样品很多时能节省时间。`.history` 记录每一轮中各中心移动了多远。下面还是那些点，只是换了一组初始凝聚点，先看前四轮。

# %%
rng = np.random.default_rng(3)  # <<the synthetic cloud of section 4 || 第 4 节的模拟数据>>
true_centers = np.repeat([[2, 2], [8, 3], [5, 8]], 30, axis=0)
cloud = pd.DataFrame(true_centers + rng.normal(size=(90, 2)), columns=["x", "y"])
other_start = [[1, 5], [2, 4], [3, 6]]
other = cl.kmeans(cloud, 3, init=other_start)
other.history.head(4).round(2)

# %% [markdown] tags=["en"]
# By pass 4 no center moves more than 0.24. Would it have been safe to stop there?

# %% [markdown] tags=["zh"]
# 到第 4 轮，中心的移动距离最大也只有 0.24。此时停下来，稳妥吗？

# %% [markdown] tags=["en", "slide"]
# ## When is it safe to stop?
#
# - No case changes cluster
# - A pass limit is reached
# - The centers barely move
#
# From another start, no center moves more than 0.24 in pass 4. Stop?

# %% [markdown] tags=["zh", "slide"]
# ## 什么时候可以停？
#
# - 没有样品换类
# - 迭代次数达到上限
# - 中心几乎不再移动
#
# 换一组初始凝聚点，第 4 轮时中心最多只移动了 0.24。可以停吗？

# %%
other.history.loc[5:].round(2)

# %% [markdown] tags=["en", "slide"]
# ## Slow is not the same as finished

# %% [markdown] tags=["zh", "slide"]
# ## 移动缓慢不等于已经收敛

# %% tags=["show"] alt="<<The sum of squares falls slowly for six passes, then steeply, and is level from pass 9. || 类内离差平方和在前六轮缓慢下降，随后陡降，第 9 轮起不再变化。>>"
totals = pd.Series({step.number: step.within_ss for step in other.steps()})
ax = totals.plot(marker="o", figsize=(6.4, 3.2), xticks=totals.index, ylim=(0, 750))
ax.set(xlabel="<<Pass || 迭代轮次>>", ylabel="<<Sum of squares W || 类内离差平方和 W>>")
ax.set_title("<<Was the run nearly finished at pass 4? || 第 4 轮时是否已接近收敛？>>");  # fmt: skip

# %% [markdown] tags=["en", "reveal"]
# No. For several passes two centers share the lower left group, and $W$ crosses a plateau. Then one
# breaks away: in pass 7 it moves 2.22, and the sum of squares tumbles.

# %% [markdown] tags=["zh", "reveal"]
# 不稳妥。有好几轮，两个中心同在左下那一群，$W$ 处于“平台期”；随后其中一个移出，第 7 轮移动了 2.22，离差平方和随之大幅下降。

# %% [markdown] tags=["en"]
# What would a movement limit have done to this run?

# %% [markdown] tags=["zh"]
# 如果设定了收敛性标准，这次运行的结果会怎样？

# %%
by_tol = {tol: cl.kmeans(cloud, 3, init=other_start, tol=tol) for tol in [0, 0.02, 0.2]}
pd.DataFrame(
    [(tol, len(run.history), round(run.within_ss, 1)) for tol, run in by_tol.items()],
    columns=["tol", "<<passes || 迭代轮数>>", "within_ss"],
).set_index("tol")

# %% [markdown] tags=["en", "reveal"] quoted="0.28"
# A limit of 0.02 does no harm here. But the closest initial centers are $\sqrt2$ apart, so 0.2
# ignores moves below 0.28, and stops on the plateau with $W$ = 653.9, where 194.4 was within reach.

# %% [markdown] tags=["zh", "reveal"]
# 在这个例子里，收敛性标准取 0.02 没有影响；取 0.2 时，由于初始凝聚点的最小距离是 $\sqrt2$，移动不足 0.28 就算收敛，于是停在了平台上，$W$ = 653.9，而本来可以降到 194.4。

# %% [markdown] tags=["en"]
# On small tables, let the run finish. A history that ends in a row of zeros shows that it did.

# %% [markdown] tags=["zh"]
# 样品不多时，应让迭代进行到底。迭代历史的最后一行全是 0，就说明确已收敛。

# %% exercise="stopped_early"

# %% [markdown] tags=["en"]
# ## 6. Does the start matter?
#
# Back to the regions, and their spending per person on food and housing in 2015. Both are in yuan,
# so we do not standardize. We only divide by 1,000, to keep the sums of squares short.
#
# Two analysts choose initial centers from what they know. One picks Beijing, Zhejiang and Henan: a
# great city, a coastal province and an inland one. The other picks Zhejiang, Sichuan and Henan, for
# the east, the west and the middle of the country. Both let the run converge. Whose $W$ will be
# lower, and by much?

# %% [markdown] tags=["zh"]
# ## 6. 初始凝聚点的影响
#
# 回到各地区 2015 年的人均食品和居住支出。两个指标都以元为单位，所以不作标准化。这里只把数据除以 1,000，免得离差平方和的数字太长。
#
# 两位分析者各凭经验挑选初始凝聚点。一位选北京、浙江、河南，代表大都市、沿海省份和内陆省份；另一位选浙江、四川、河南，代表东部、西部和中部。两人都算到收敛。谁的 $W$ 更小？相差大吗？

# %% [markdown] tags=["en", "slide"]
# ## Two sensible starts. Which does better?
#
# Food and housing in 31 regions, $k = 3$.
#
# - Beijing, Zhejiang, Henan
# - Zhejiang, Sichuan, Henan

# %% [markdown] tags=["zh", "slide"]
# ## 两种选法都有道理，哪一种更好？
#
# 31 个地区的食品和居住支出，$k = 3$。
#
# - 北京、浙江、河南
# - 浙江、四川、河南

# %% [markdown] tags=["en", "notes"]
# Sections 6 and 7: 18 minutes. The central misconception is that converged means best. A second is
# to keep the commonest answer: here the commonest is a poor one.

# %% [markdown] tags=["zh", "notes"]
# 第 6、7 节共 18 分钟。最主要的误解是以为收敛就是最优。其次是以为出现次数最多的答案最好，本例中它恰恰很差。

# %%
spending = cl.load("urban_consumption", 2015)[["food", "housing"]] / 1000
first = cl.kmeans(spending, 3, init=["<<Beijing || 北京>>", "<<Zhejiang || 浙江>>", "<<Henan || 河南>>"])
second = cl.kmeans(spending, 3, init=["<<Zhejiang || 浙江>>", "<<Sichuan || 四川>>", "<<Henan || 河南>>"])
analysts = {"<<first analyst || 第一位>>": first.within_ss, "<<second analyst || 第二位>>": second.within_ss}
pd.Series(analysts, name="within_ss").round(2)

# %% [markdown] tags=["en", "slide"]
# ## Both runs converged; one is far worse

# %% [markdown] tags=["zh", "slide"]
# ## 两次都已收敛，结果却相差很大

# %% tags=["show"] alt="<<Left: Beijing and Shanghai, five coastal regions, and the rest. Right: one center serves six scattered regions while two share the crowd. || 左图：京沪、沿海五省市和其余地区各成一类。右图：一个中心对应六个分散的地区，另两个中心相距很近。>>"
named = ["<<Beijing || 北京>>", "<<Shanghai || 上海>>", "<<Zhejiang || 浙江>>", "<<Jiangsu || 江苏>>"]
titles = ["<<From Beijing, Zhejiang, Henan || 从北京、浙江、河南出发>>", "<<From Zhejiang, Sichuan, Henan || 从浙江、四川、河南出发>>"]
fig, axes = plt.subplots(1, 2, figsize=(9.4, 4.6), layout="constrained")
for ax, run, title in zip(axes, [first, second], titles, strict=True):
    cl.plot.scatter(spending, run.labels, names=named, centers=run.centers, title=title, ax=ax)
    ax.set(xlabel="<<Food (1,000 yuan) || 食品（千元）>>", ylabel="<<Housing (1,000 yuan) || 居住（千元）>>")

# %% [markdown] tags=["en", "reveal"]
# The first's, by far: it reaches $W$ = 22.32, and the second stops at 57.33. On the left are
# Beijing and Shanghai, with their very costly housing; five coastal regions (Tianjin, Jiangsu,
# Zhejiang, Fujian and Guangdong); and the other 24. On the right, two centers divide the crowd of
# low spenders, and the third must serve all the highest.

# %% [markdown] tags=["zh", "reveal"]
# 第一位的小得多：$W$ = 22.32，第二位则停在 57.33。左图的三档是：居住支出特别高的北京、上海；天津、江苏、浙江、福建、广东五个沿海省市；其余 24 个地区。右图中，两个中心把低支出地区分成两半，支出最高的几个地区只能共用剩下的一个中心。

# %% [markdown] tags=["en"]
# The stars are the final centers. In both pictures every region is with its nearest center and
# every center is a mean, so neither step can change anything. Such a state is a **local optimum**,
# like a hollow on a hillside where a ball comes to rest, perhaps well above the valley floor. The
# lowest $W$ of all is the **global optimum**.
#
# `cl.kmeans_starts` tries 1,000 random starts and counts where they end. Will the commonest answer
# be the best?

# %% [markdown] tags=["zh"]
# 图中的五角星是最终的中心。在两幅图中，每个地区都属于离它最近的中心，每个中心都是本类的均值，两个步骤都不会再带来任何改变。这种状态叫作**局部最优**（local optimum），好比下山的球停在一处洼地，却未必到了谷底。所有分法中 $W$ 最小的才是**全局最优**（global optimum）。
#
# `cl.kmeans_starts` 随机选取 1,000 组初始凝聚点，统计它们各自收敛到哪个解。出现次数最多的解会是最好的吗？

# %% [markdown] tags=["en", "slide"]
# ## Most random starts get stuck
#
# Where 1,000 random starts end. The commonest answer is not the best.

# %% [markdown] tags=["zh", "slide"]
# ## 随机选取初始凝聚点，多数陷入局部最优
#
# 1,000 组随机初始凝聚点的结果：最常见的答案并不是最好的。

# %% tags=["show"]
at_random = cl.kmeans_starts(spending, 3, starts=1000, init="random")
at_random[["within_ss", "count", "sizes"]].round(2)

# %% [markdown] tags=["en", "reveal"]
# Only 451 starts reach the best of these solutions. The second analyst's answer is the commonest,
# with 522. So judge runs by their $W$, never by a vote.

# %% [markdown] tags=["zh", "reveal"]
# 只有 451 次得到了其中最好的解；第二位分析者的答案反而最常见，出现了 522 次。可见评判结果要比 $W$，不能靠“投票”。

# %% [markdown] tags=["en"]
# ## 7. Better starts: k-means++ and restarts
#
# Most regions lie in one crowd, so most randomly drawn centers do too.
# **K-means++** spreads them out. It draws the first center at random from the cases. Each later one
# is drawn with a chance proportional to the case's *squared distance from the nearest center chosen
# so far*. If the first of our six points to be drawn is A, the chances for the second center are:

# %% [markdown] tags=["zh"]
# ## 7. 更好的初始凝聚点：k-means++ 与多次重启
#
# 多数地区集中在一处，随机抽到的初始凝聚点自然也多半集中在那里。**k-means++** 设法让它们散开：第一个中心从样品中随机抽取；以后每个样品被抽中的概率，与它**到已选中心中最近一个的距离平方**成正比。仍以那六个点为例，如果第一个抽到 A，第二个中心的抽取概率如下：

# %% [markdown] tags=["en", "slide"]
# ## K-means++ favors distant cases
#
# A is the first center. The chances for the second:

# %% [markdown] tags=["zh", "slide"]
# ## k-means++ 优先选取远处的样品
#
# 第一个中心是 A，第二个中心的抽取概率：

# %% tags=["show"]
six = pd.DataFrame({"x": [1, 1, 4, 7, 8, 9], "y": [1, 3, 2, 6, 5, 7]}, index=list("ABCDEF"))
to_nearest = ((six - six.loc["A"]) ** 2).sum(axis=1)
pd.DataFrame({"d²": to_nearest, "<<chance || 概率>>": (to_nearest / to_nearest.sum()).round(3)})

# %% [markdown] tags=["en"]
# Each chance is a squared distance divided by the total of that column. Our clumsy choice, C, has a
# chance of only 0.042, and the far group is very likely to get a center. Does it help with the
# regions?

# %% [markdown] tags=["zh"]
# 每个概率等于距离平方除以这一列的总和。当初选得不好的 C，概率只有 0.042；第二个中心极有可能落在远处那一群里。用在地区数据上，效果如何？

# %% [markdown] tags=["en", "slide"]
# ## K-means++ helps; restarts do the rest
#
# Run many starts, and keep the lowest $W$.

# %% [markdown] tags=["zh", "slide"]
# ## 先用 k-means++，再多试几次
#
# 从多组初始凝聚点出发，留下 $W$ 最小的结果。

# %% tags=["show"]
spending = cl.load("urban_consumption", 2015)[["food", "housing"]] / 1000
spread_out = cl.kmeans_starts(spending, 3, starts=1000, init="k-means++")
spread_out[["within_ss", "count", "sizes"]].round(2)

# %% [markdown] tags=["en"]
# Now 929 starts in 1,000 succeed. That is better, but not certain, so add the second remedy:
# **restarts**. Run many starts, and keep the lowest $W$. `cl.kmeans` does both when you give it no
# `init`. Even that proves nothing about the global optimum, but on a table this small it seldom
# misses.

# %% [markdown] tags=["zh"]
# 1,000 次中有 929 次成功了。好了许多，但仍不能保证，所以还要加上第二个办法：**多次重启**（restarts），即从多组初始凝聚点出发，留下 $W$ 最小的结果。不指定 `init` 时，`cl.kmeans` 会同时采用这两个办法。这样做仍不能证明找到了全局最优，不过对这样小的数据表已很少出错。

# %%
best = cl.kmeans(spending, 3)
best

# %% exercise="next_center_chances"

# %% exercise="price_of_a_start"

# %% [markdown] tags=["en"]
# ## 8. How many clusters? A first answer
#
# So far we have taken $k$ as given. Can $W$ choose it? Not by being lowest: the best $W$ falls
# whenever you add a cluster, and reaches 0 when every case is alone. Ask instead what each extra
# cluster *buys*. Plot the best $W$ against $k$ and look for an **elbow**, after which the curve is
# nearly flat. Where is it for the regions?

# %% [markdown] tags=["zh"]
# ## 8. 类数的初步确定
#
# 到目前为止，$k$ 都是给定的。能否根据 $W$ 来选 $k$？不能按“$W$ 最小”来选：每多分一类，最小的 $W$ 总会下降，每个样品自成一类时降为 0。应当考察的是多分一类能使 $W$ 下降多少。画出最小的 $W$ 随 $k$ 变化的曲线，找出由陡降转为平缓的**肘部**（elbow）。地区数据的肘部在哪里？

# %% [markdown] tags=["en", "slide"]
# ## Look for the elbow
#
# $W$ always falls. When does one more cluster stop paying?

# %% [markdown] tags=["zh", "slide"]
# ## 寻找曲线的肘部
#
# $W$ 总在下降。从哪里起，多分一类已收效甚微？

# %% [markdown] tags=["en", "notes"]
# 6 minutes, with the exercise. Expect some to say 4, and let them argue for it.

# %% [markdown] tags=["zh", "notes"]
# 连同练习共 6 分钟。会有学生选 4，可请他们说明理由。

# %%
spending = cl.load("urban_consumption", 2015)[["food", "housing"]] / 1000
by_k = pd.Series({k: cl.kmeans(spending, k).within_ss for k in range(1, 8)})
pd.DataFrame({"W": by_k, "<<fall || 下降量>>": -by_k.diff().dropna()}).rename_axis("k").loc[2:].round(1)

# %% tags=["show"] alt="<<The sum of squares falls steeply up to three clusters, a little more at four, and hardly at all afterward. || 类内离差平方和在三类之前陡降，分四类时略有下降，此后几乎不变。>>"
ax = by_k.plot(marker="o", figsize=(6.4, 3.2), ylim=(0, 210))
ax.set(xlabel="<<Number of clusters k || 类数 k>>", ylabel="<<Sum of squares W || 类内离差平方和 W>>")
ax.set_title("<<Where does the curve flatten? || 曲线从哪里开始变得平缓？>>");  # fmt: skip

# %% [markdown] tags=["en", "reveal"]
# At three. The third cluster lowers $W$ by 45.7, the fourth by 10.0 and the fifth by only 3.1. Four
# is the runner-up.

# %% [markdown] tags=["zh", "reveal"]
# 在三类处。第三个类使 $W$ 下降 45.7，第四个类使它下降 10.0，第五个类只使它下降 3.1。其次可以考虑四类。

# %% [markdown] tags=["en"]
# As with a tree's jumps in lesson 3, take the elbow and its neighbors as a short list, and keep a
# $k$ whose clusters you can name and use. Often the curve bends smoothly, and your purpose must
# decide.
#
# An elbow does not prove that there are separate groups. Our top tier is only two outliers, Beijing
# and Shanghai, and a usable division need not consist of distinct groups. Lesson 8 shows how to tell.

# %% [markdown] tags=["zh"]
# 与第 3 课看并类距离的跃升一样，可把肘部及其邻近的 $k$ 列为候选，再选择各类都能解释、符合分类目的的一个。曲线常常是平滑弯曲的，这时只能根据分类的目的来定。
#
# 有肘部并不能证明存在彼此分离的类。这里最高的一档只是北京、上海两个离群点；可用的划分，未必就是界限分明的类。怎样判断，见第 8 课。

# %% exercise="read_the_elbow"

# %% [markdown] tags=["en"]
# ## 9. Where k-means goes wrong
#
# **Outliers.** An outlier is a case far from all the others. A mean follows it, and squaring makes
# its distance count enormously. Suppose that a typing slip gives one point of the synthetic cloud
# an $x$ of 80. What will the best three clusters be now?

# %% [markdown] tags=["zh"]
# ## 9. 快速聚类的局限
#
# **离群点**（outlier）是远离其余所有样品的点。均值会被它拉偏，平方又进一步放大了它的影响。假设录入时出错，把模拟数据中某个点的 $x$ 输成了 80。现在最好的三类会是什么样？

# %% [markdown] tags=["en", "slide"]
# ## One slip in 90 points
#
# One $x$ is typed as 80. What are the best three clusters now?

# %% [markdown] tags=["zh", "slide"]
# ## 在 90 个点里输错一个
#
# 某个点的 $x$ 被输成了 80。最好的三类会是什么样？

# %% [markdown] tags=["en", "notes"]
# 10 minutes. Separate the two kinds of failure: a bad start misses the lowest sum
# of squares, while here the lowest sum of squares is itself the wrong goal.

# %% [markdown] tags=["zh", "notes"]
# 10 分钟。要分清两种失败：初始凝聚点不好，是没有找到最小的离差平方和；这里的问题则是，离差平方和最小的分法本身就不是我们想要的。

# %% [markdown] tags=["en", "slide"]
# ## Restarts cannot cure an outlier

# %% [markdown] tags=["zh", "slide"]
# ## 多次重启不能消除离群点的影响

# %% tags=["show"] alt="<<A far point is a cluster of its own, and two of the three synthetic groups are joined. || 远处的一个点自成一类，三群模拟点中有两群被并在一起。>>"
rng = np.random.default_rng(3)  # <<the synthetic cloud of section 4 || 第 4 节的模拟数据>>
true_centers = np.repeat([[2, 2], [8, 3], [5, 8]], 30, axis=0)
cloud = pd.DataFrame(true_centers + rng.normal(size=(90, 2)), columns=["x", "y"])
slipped = cloud.copy()
slipped.loc[30, "x"] = 80
with_slip = cl.kmeans(slipped, 3)
fig, ax = plt.subplots(figsize=(9, 2.6), layout="constrained")
cl.plot.scatter(slipped, with_slip.labels, equal=True, ax=ax)
ax.set_title("<<Synthetic data: which three clusters? || 模拟数据：分成了哪三类？>>");  # fmt: skip

# %% [markdown] tags=["en", "reveal"]
# The stray point takes a center for itself, and two real groups must share one. More starts would
# not help, since this really has a lower $W$ than the true grouping. So plot first, and look into
# any tiny cluster: it may be an error, or as real as Beijing and Shanghai.

# %% [markdown] tags=["zh", "reveal"]
# 输错的点独占一个中心，原本分开的两群点只能共用一个。增加重启次数也无济于事，因为这种分法的 $W$ 确实比正确的分法小。所以要先画图，遇到很小的类要核查：它可能是差错，也可能像北京、上海那样确实与众不同。

# %% [markdown] tags=["en"]
# **Noise and shapes.** Noise means scattered cases that belong to no group. K-means has no way to
# leave them out: each joins some cluster and tugs at its center, and you always get $k$ clusters.
# And since each case goes to the nearest center, the border between two clusters is always
# straight. Here are three more synthetic tables: pure noise, a ring around a core, and two long
# bands. You need not study the code that makes them.

# %% [markdown] tags=["zh"]
# **噪声与形状**。噪声是指不属于任何一类的零散样品。快速聚类无法把它们排除：每个样品都得归入某一类，都会拉动那一类的中心，最后总是给出 $k$ 个类。又因为样品总是归到最近的中心，两类之间的边界必定是直的。下面再看三组模拟数据：均匀的噪声、圆环套着一团点，以及两条长带。生成数据的代码不必细读。

# %%
rng = np.random.default_rng(0)
noise = rng.uniform(-4, 4, size=(150, 2))
angle = np.linspace(0, 2 * np.pi, 100)
ring = np.vstack([4 * np.column_stack([np.cos(angle), np.sin(angle)]), np.zeros((50, 2))])
ring += rng.normal(scale=0.3, size=(150, 2))
along = rng.uniform(-4, 4, 150)
bands = np.column_stack([along, np.repeat([-1, 1], 75) + rng.normal(0, 0.15, 150)])

# %% [markdown] tags=["en", "slide"]
# ## K-means always cuts, and cuts straight

# %% [markdown] tags=["zh", "slide"]
# ## 快速聚类总会给出划分，且边界总是直的

# %% tags=["show"] alt="<<K-means cuts even noise in two, slices through a ring, and cuts across two long bands. || 快速聚类把均匀噪声切成两半，把圆环切开，又把两条长带从中间截断。>>"
shapes = {
    "<<Noise || 噪声>>": noise,
    "<<A ring and its core || 圆环与中心>>": ring,
    "<<Two bands || 两条长带>>": bands,
}
fig, axes = plt.subplots(1, 3, figsize=(9, 3.5), layout="constrained")
for ax, (title, xy) in zip(axes, shapes.items(), strict=True):
    found = cl.kmeans(xy, 2).labels
    ax.plot(*xy[found == 1].T, "o", *xy[found == 2].T, "s", markersize=4)
    ax.set(title=title, xlabel="x", ylabel="y", xlim=(-5, 5), ylim=(-5, 5), aspect="equal")
fig.suptitle("<<K-means cuts all three with a straight line (synthetic data) || 快速聚类对三者都作直线划分（模拟数据）>>");  # fmt: skip

# %% [markdown] tags=["en"]
# The noise has no groups, yet it comes back neatly divided: getting clusters is no evidence that
# there are any. The ring and the bands do have two groups each, but not round ones. K-means suits
# compact groups of similar spread. Single linkage, whose chaining was a nuisance in lesson 3,
# follows both shapes perfectly:

# %% [markdown] tags=["zh"]
# 噪声里本来没有类，却仍被整齐地分开了：能分出类，不等于确实有类。圆环和长带确实各有两类，但都不呈球状，而快速聚类适合紧凑、分散程度相近的类。第 3 课中作为缺点的链式效应，在这里却成了长处，最短距离法把两种形状都分对了：

# %%
by_chaining = {
    "<<ring || 圆环>>": cl.agglomerate(ring, "single").cut(2).value_counts(),
    "<<bands || 长带>>": cl.agglomerate(bands, "single").cut(2).value_counts(),
}
pd.DataFrame(by_chaining)

# %% [markdown] tags=["en"]
# Those are the sizes we built: 100 in the ring and 50 in its core, and 75 in each band. Lesson 10
# has methods made for such shapes, and for noise.
#
# **Empty clusters.** A center may be nearest to no case at all, and then there is nothing to
# average. Your `my_kmeans` would produce `nan`, "not a number". `cl.kmeans` hands that center the
# worst-fitting case, and says so. Try a third center far from the six points:

# %% [markdown] tags=["zh"]
# 各类的点数与生成时一致：环上 100 个，中心 50 个；两条长带各 75 个。第 10 课将介绍专门处理这类形状和噪声的方法。
#
# **空类**（empty cluster）。某个中心可能一个样品也分不到，这时就无从求均值，你写的 `my_kmeans` 会算出 `nan`（“不是一个数”）。`cl.kmeans` 的办法是把离本类中心最远的样品划归它，并给出提示。试把第三个中心放在远离那六个点的地方：

# %%
six = pd.DataFrame({"x": [1, 1, 4, 7, 8, 9], "y": [1, 3, 2, 6, 5, 7]}, index=list("ABCDEF"))
refilled = cl.kmeans(six, 3, init=[[1, 1], [8, 6], [20, 20]])
refilled.labels.to_frame().T

# %% exercise="lonely_cluster"

# %% [markdown] tags=["en"]
# ## 10. Why it is called quick clustering (optional)
#
# SPSS's command for k-means is QUICK CLUSTER, and Chinese textbooks call the method 快速聚类, "quick
# clustering". A tree compares every case with every other: $n(n-1)/2$ distances. A pass compares
# each case with only $k$ centers: $nk$ distances. Allow 20 passes with $k = 3$:

# %% [markdown] tags=["zh"]
# ## 10. 为什么称为快速聚类（选学）
#
# SPSS 中这种方法的命令就叫 QUICK CLUSTER。系统聚类要把样品两两比较，共 $n(n-1)/2$ 个距离；快速聚类每一轮只把样品与 $k$ 个中心比较，共 $nk$ 个距离。按 $k = 3$、迭代 20 轮来算：

# %% [markdown] tags=["en", "slide"]
# ## Quick: cases meet centers, not each other
#
# Distances to compute, with $k = 3$ and 20 passes.

# %% [markdown] tags=["zh", "slide"]
# ## 只需计算样品到中心的距离
#
# 需要计算的距离个数（$k = 3$，迭代 20 轮）。

# %% tags=["show"]
n = pd.Index([30, 3_000, 300_000], name="<<cases || 样品数>>")
work = {"<<a tree || 系统聚类>>": n * (n - 1) // 2, "<<k-means || 快速聚类>>": n * 3 * 20}
pd.DataFrame(work, index=n).map("{:,}".format)

# %% [markdown] tags=["en"]
# For 30 cases the tree is actually less work, and it answers for every $k$ at once. For 300,000 it
# needs 44,999,850,000 distances against 18,000,000. K-means grows in step with the table, and never
# has to store a matrix of all the pairs.

# %% [markdown] tags=["zh"]
# 只有 30 个样品时，系统聚类的计算量反而更小，而且一次就给出所有类数的答案。到了 300,000 个样品，它要算 44,999,850,000 个距离，快速聚类只要 18,000,000 个。快速聚类的计算量与样品数同步增长，也不必保存两两距离的矩阵。

# %% [markdown] tags=["en"]
# ## 11. Without the course's package
#
# In scikit-learn you first describe the method, then `.fit` it to a table, and the results are the
# attributes that end in `_`. Its name for $W$ is `inertia_`. It uses k-means++, but by default only
# *one* start, so always set `n_init`. `random_state` is the seed.

# %% [markdown] tags=["zh"]
# ## 11. 不用课程工具包
#
# 使用 scikit-learn 时，先设定方法，再用 `.fit` 对数据表作计算，结果存放在以 `_` 结尾的各个属性中，其中 `inertia_` 就是 $W$。它采用 k-means++，但默认只试**一组**初始凝聚点，所以务必设置 `n_init`。`random_state` 是随机种子。

# %% [markdown] tags=["en", "slide"]
# ## K-means in scikit-learn
#
# Always set `n_init`: the default is one start.

# %% [markdown] tags=["zh", "slide"]
# ## 用 scikit-learn 作快速聚类
#
# 务必设置 `n_init`：默认只试一组初始凝聚点。

# %% [markdown] tags=["en", "notes"]
# 6 minutes. Set the exercise as homework.

# %% [markdown] tags=["zh", "notes"]
# 6 分钟。练习留作作业。

# %% tags=["show-code"]
from sklearn.cluster import KMeans

spending = cl.load("urban_consumption", 2015)[["food", "housing"]] / 1000
model = KMeans(n_clusters=3, n_init=20, random_state=0).fit(spending)
round(model.inertia_, 2)

# %%
tiers = pd.DataFrame(model.cluster_centers_, columns=spending.columns)
tiers.assign(count=np.bincount(model.labels_)).round(2)

# %% [markdown] tags=["en"]
# That is the best solution of section 6: $W$ = 22.32, with tiers of 24, 5 and 2 regions, numbered
# from 0. To start from centers of your own, give their *values* as `init`. Here is the second
# analyst's run:

# %% [markdown] tags=["zh"]
# 这正是第 6 节中最好的解：$W$ = 22.32，三档分别有 24、5 和 2 个地区，类号从 0 编起。如果要自己指定初始凝聚点，把它们的**数值**传给 `init`。下面重现第二位分析者的结果：

# %%
chosen = spending.loc[["<<Zhejiang || 浙江>>", "<<Sichuan || 四川>>", "<<Henan || 河南>>"]]
from_chosen = KMeans(n_clusters=3, init=chosen, n_init=1, tol=0).fit(spending)
round(from_chosen.inertia_, 2)

# %% [markdown] tags=["en"]
# The same start gives the same local optimum, 57.33. The same *seed* would not, since each library
# draws its random starts in its own way. scikit-learn's `tol` is also measured differently from
# SPSS's, and `tol=0` lets the run finish.

# %% [markdown] tags=["zh"]
# 初始凝聚点相同，就得到同一个局部最优解 57.33。随机种子相同却不能保证这一点，因为各个库抽取初始凝聚点的方式不同。scikit-learn 的 `tol` 与 SPSS 的收敛性标准含义也不同，`tol=0` 表示迭代到完全收敛。

# %% exercise="kmeans_in_sklearn"

# %% [markdown] tags=["en"]
# ## Summary
#
# - K-means alternates two steps: assign each case to the nearest center, then move each center to
#   its cases' mean.
# - Neither step can raise the within-cluster sum of squares, so the run stops, but perhaps at a
#   local optimum.
# - Spread the initial centers, restart many times, and keep the lowest sum of squares. To choose
#   $k$, start from the elbow.
# - It is quick, but it needs $k$ in advance, is swayed by outliers, favors round groups, and finds
#   clusters even in noise.
#
# | Call | Gives |
# |---|---|
# | `cl.kmeans(table, k)` | the best of many starts: `.labels`, `.centers`, `.within_ss` |
# | `cl.kmeans(table, k, init=..., max_iter=..., tol=...)` | one run, from your centers and with your stopping rule |
# | `result.history`, `result.steps()` | how far the centers moved; every pass |
# | `cl.kmeans_starts(table, k)` | each distinct solution, and how often it was reached |
# | `cl.plot.kmeans_steps(result)` | a picture of the passes |
# | `KMeans(k, n_init=20).fit(table)` | scikit-learn's `.labels_`, `.cluster_centers_`, `.inertia_` |

# %% [markdown] tags=["zh"]
# ## 小结
#
# - 快速聚类交替进行两步：把样品归到最近的中心，再把中心移到本类的均值处。
# - 两步都不会使类内离差平方和增大，所以算法必定停止，但可能停在局部最优。
# - 初始凝聚点要散开，要多次重启，并留下离差平方和最小的结果。确定类数时，可先看曲线的肘部。
# - 它速度快，但要事先给定 $k$，对离群点敏感，适合球状的类，对纯噪声也会给出分类。
#
# | 调用 | 得到 |
# |---|---|
# | `cl.kmeans(table, k)` | 多次重启中最好的结果：`.labels`、`.centers`、`.within_ss` |
# | `cl.kmeans(table, k, init=..., max_iter=..., tol=...)` | 按指定的初始凝聚点和停止规则运行一次 |
# | `result.history`、`result.steps()` | 中心每轮移动的距离；每一轮的详情 |
# | `cl.kmeans_starts(table, k)` | 各个不同的解及其出现次数 |
# | `cl.plot.kmeans_steps(result)` | 迭代过程图 |
# | `KMeans(k, n_init=20).fit(table)` | scikit-learn 的 `.labels_`、`.cluster_centers_`、`.inertia_` |

# %%
cl.progress()

# %% [markdown] tags=["en", "slide"]
# ## Summary
#
# - Assign, average, repeat: the sum of squares falls
# - Converged does not mean best: use k-means++ and restarts
# - Check for outliers and odd shapes
# - K-means returns $k$ clusters even from noise

# %% [markdown] tags=["zh", "slide"]
# ## 小结
#
# - 归类、求均值、再重复，类内离差平方和不断下降
# - 收敛不等于最优：要用 k-means++ 和多次重启
# - 留意离群点和特殊的形状
# - 即使只有噪声，也会分出 $k$ 类

# %% [markdown] tags=["en"]
# Next: [5 · A case study: higher education](05_higher_education_case.ipynb), where both methods
# meet a real question.

# %% [markdown] tags=["zh"]
# 下一课：[第 5 课 · 案例：各地区高等教育发展状况](05_higher_education_case.ipynb)，用这两种方法回答一个实际问题。

# %% [markdown] tags=["en"] quoted="2007"
# ## Further reading
#
# - J. VanderPlas, [*Python Data Science
#   Handbook*](https://github.com/jakevdp/PythonDataScienceHandbook), "In Depth: k-Means
#   Clustering". The method in pictures, with scikit-learn.
# - G. James, D. Witten, T. Hastie, R. Tibshirani and J. Taylor, *An Introduction to Statistical
#   Learning, with Applications in Python*, [the lab of chapter
#   12](https://github.com/intro-stat-learning/ISLP_labs). Why to use many starts, and k-means
#   against a tree on gene data.
# - D. Arthur and S. Vassilvitskii (2007), "k-means++: The Advantages of Careful Seeding". The
#   source of k-means++, with a guarantee on how far it is, on average, from the best $W$.
#
# **Sources**. The spending figures are from the National Bureau of Statistics of China, 中国统计年鉴:
# consumption per person of urban households. All the other points in this lesson are made up or
# synthetic.

# %% [markdown] tags=["zh"]
# ## 延伸阅读
#
# - J. VanderPlas，[*Python Data Science Handbook*](https://github.com/jakevdp/PythonDataScienceHandbook) 中的 In Depth: k-Means Clustering 一节。用图示和 scikit-learn 讲解这种方法。
# - G. James、D. Witten、T. Hastie、R. Tibshirani、J. Taylor，*An Introduction to Statistical Learning, with Applications in Python*，[第 12 章的实验](https://github.com/intro-stat-learning/ISLP_labs)。说明为什么要多次重启，并用基因数据比较快速聚类与系统聚类。
# - D. Arthur、S. Vassilvitskii（2007），k-means++: The Advantages of Careful Seeding。k-means++ 的原始论文，给出了所得 $W$ 的期望与最优值之比的上界。
#
# **资料来源**：消费支出数据来自国家统计局《中国统计年鉴》中的分地区城镇居民人均消费支出。本课其余的点都是虚构或模拟的。
