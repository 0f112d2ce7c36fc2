# %% [markdown] tags=["en"] quoted="210 75"
# # 8 · How many clusters?
#
# A sack of wheat has been mixed from several varieties, and the labels are lost. You have seven
# measurements of each of 210 kernels. How many varieties are in the sack? So far we have taken $k$
# from a source, or from one look at a tree or a curve. But our methods return any number of
# clusters we ask for, even from noise, so the choice needs evidence of its own. You may recall the
# true answer from lesson 6. Set it aside: it stays in a sealed envelope until the evidence is in.
#
# **You will be able to**
#
# - shortlist $k$ with height jumps, the elbow, pseudo-$F$, the silhouette and the gap statistic,
#   and explain why they disagree;
# - tell distinct groups from a crowd with outliers, and from a continuum;
# - judge a result by cophenetic correlation, bootstrap stability and the adjusted Rand index;
# - cluster numbers and categories together with TwoStep, and read its BIC table.
#
# Allow two meetings of about 75 minutes, and keep pencil and paper at hand.

# %% [markdown] tags=["zh"] quoted="210 75"
# # 第 8 课 · 类数的确定
#
# 一袋小麦里混进了几个品种，标签已经遗失。现有 210 粒麦子，每粒测了七个指标。袋里到底有几个品种？在此之前，类数 $k$ 或者取自文献，或者只凭树状图、曲线粗略判断。然而，无论指定分几类，聚类方法都会给出结果，即使数据只是噪声，所以类数的选择需要专门的依据。你也许还记得第 6 课提到过答案，请暂且放在一边；我们先把它封进信封，等各项依据齐备再拆开。
#
# **学习目标**
#
# - 会用合并高度的跃升、肘部法、伪 $F$ 统计量、轮廓系数和间隙统计量确定候选类数，并能解释它们为什么不一致；
# - 会区分三种情形：界限分明的类，一个主体加离群点，连续分布；
# - 会用共表型相关系数、自助抽样稳定性和调整兰德指数评价聚类结果；
# - 会用两步聚类同时处理连续变量和分类变量，读得懂它的 BIC 表。
#
# 本课分两次讲授，每次约 75 分钟，请备好纸笔。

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
# ## 1. Look first, then look for a jump
#
# The kernels were measured on X-ray images. We drop the column of varieties: that is our envelope,
# so no peeking. The units differ, so we standardize.

# %% [markdown] tags=["zh"]
# ## 1. 先看图，再找跃升
#
# 这些指标是在麦粒的 X 光照片上测得的。品种这一列就是我们的信封，先把它去掉。各指标单位不同，所以要标准化。

# %%
wheat = cl.load("wheat_seeds").drop(columns="variety")
z = cl.standardize(wheat)
wheat.head(3)

# %% [markdown] tags=["en", "slide"]
# ## How many varieties are in the sack?
#
# 210 kernels, seven measurements. Write down your guess.

# %% [markdown] tags=["zh", "slide"]
# ## 袋里有几个品种？
#
# 210 粒麦子，七个指标。先写下你的猜测。

# %% [markdown] tags=["en", "notes"]
# Sections 1 to 3: 30 minutes. Take a vote on the number of groups and leave it on the board. Usual
# slip: choosing the k with the smallest sum of squares.

# %% [markdown] tags=["zh", "notes"]
# 第 1 至 3 节共 30 分钟。先让全班投票，把结果留在黑板上。常见错误：选类内离差平方和最小的 k。

# %% [markdown] tags=["en"]
# Seven variables cannot be drawn, so `cl.plot.scatter` shows the first two principal components, as
# in lesson 6. Write down how many groups you see.

# %% [markdown] tags=["zh"]
# 七个指标无法直接画出来，`cl.plot.scatter` 像第 6 课那样，画出前两个主成分。你看到了几类？请先写下来。

# %% tags=["show"] alt="<<The kernels on two principal components form one long, lumpy cloud with no empty gaps. || 麦粒在两个主成分上连成一片，有疏有密，但没有明显的空隙。>>"
cl.plot.scatter(z, title="<<How many groups do you see? || 你看到了几类？>>");  # fmt: skip

# %% [markdown] tags=["en", "slide"]
# ## Cut where the branches are long
#
# Ward's tree has two large jumps: two clusters, or three?

# %% [markdown] tags=["zh", "slide"]
# ## 在树枝长的地方截取
#
# 离差平方和法的树有两次大的跃升：两类，还是三类？

# %% [markdown] tags=["en"]
# Real groups often touch. First ask a tree. While it joins similar groups, each merge is only a
# little higher than the last. When it is forced to join unlike groups, the height **jumps**. So cut
# just before a large jump, where the branches are long.

# %% [markdown] tags=["zh"]
# 真实的类常常彼此相接。第一条证据来自树状图。合并相似的类时，每一次都只比上一次高一点；等到不得不合并不相似的类，高度就会**跃升**。所以应当在大的跃升之前截取，也就是在树枝很长的地方截取。

# %% tags=["show"] alt="<<Ward's dendrogram of the kernels. The last two merges are far higher than all the others. || 麦粒的离差平方和法树状图，最后两次合并远远高于其余各次。>>"
tree = cl.agglomerate(z, "ward")
cl.plot.dendrogram(tree, leaves=20, horizontal=False, title="<<The last two merges tower over the rest || 最后两次合并远高于其余各次>>");  # fmt: skip

# %%
before = pd.Index([7, 6, 5, 4, 3, 2], name="<<clusters before the merge || 合并前的类数>>")
last = pd.Series(tree.heights[-6:], index=before)
pd.DataFrame({"<<height || 合并高度>>": last, "<<jump || 跃升>>": last.diff()}).dropna().round(2)

# %% [markdown] tags=["en"]
# Each leaf in the figure stands for a small group, with its count. In the table, `diff` gives each
# height less the one before. Going from three clusters to two, the height rises by 12.16, and from
# two to one by 18.14. No earlier rise in the table reaches 1. The largest jump says to stop at two,
# but three has a good case too. Jumps tend to grow toward the top of any tree, so this rule leans
# toward few clusters.

# %% [markdown] tags=["zh"]
# 图中每片叶子代表一小群麦粒，标着它的粒数。`diff` 求相邻两个高度之差。从三类并成两类，高度上升了 12.16；从两类并成一类，上升了 18.14；表中更早的几次都不到 1。按最大的跃升，应当停在两类，但三类也很有道理。越靠近树的顶端，跃升往往越大，所以这条规则偏向较少的类数。

# %% [markdown] tags=["en"]
# ## 2. The elbow
#
# The within-cluster sum of squares $W$ measures how tight the clusters are. `transform("mean")`
# replaces each row by its cluster's mean, so the definition fits on one line. Why not simply choose
# the $k$ with the smallest $W$?

# %% [markdown] tags=["zh"]
# ## 2. 肘部法
#
# 类内离差平方和 $W$ 衡量各类有多紧凑。`transform("mean")` 把每一行换成它所在类的均值，于是 $W$ 的定义一行就能写完。那么，为什么不直接选使 $W$ 最小的 $k$ 呢？

# %% [markdown] tags=["en", "slide"]
# ## The elbow: where more clusters stop paying
#
# Why not take the $k$ with the smallest $W$?

# %% [markdown] tags=["zh", "slide"]
# ## 肘部：增加类数的收益变小
#
# 为什么不选使 $W$ 最小的 $k$？


# %%
def within_ss(table, labels):
    """<<The sum of squared distances to the cluster means. || 各样品到本类均值的距离平方之和。>>"""
    return ((table - table.groupby(labels).transform("mean")) ** 2).sum().sum()


z = cl.standardize(cl.load("wheat_seeds").drop(columns="variety"))
tree = cl.agglomerate(z, "ward")
w = pd.Series({k: within_ss(z, tree.cut(k)) for k in range(1, 9)}).rename_axis("k")
w.to_frame("within_ss").T.round()

# %% tags=["show"] alt="<<The sum of squares falls steeply up to three clusters, then slowly. || 类内离差平方和在三类之前陡降，此后下降得很慢。>>"
ax = w.plot(marker="o", figsize=(7, 3.5), ylim=(0, None))
ax.set(xlabel="<<Number of clusters k || 类数 k>>", ylabel="<<Sum of squares W (z-scores) || 类内离差平方和 W（z 分数）>>")
ax.set_title("<<Where does the curve bend? || 曲线在哪里转折？>>");  # fmt: skip

# %% [markdown] tags=["en", "reveal"]
# Because every split lowers $W$, all the way to 0 when each kernel is alone. We want the point
# after which one more cluster buys little.

# %% [markdown] tags=["zh", "reveal"]
# 因为每多分一类，$W$ 都会下降，直到每粒麦子自成一类、$W$ 为 0。我们要找的，是再多分一类也没有多大好处的那个转折点。

# %% [markdown] tags=["en"]
# $W$ falls from 1,463 to 675 to 443, and then only to 399. The bend at three is called the
# **elbow**. Here it is plain. Often the curve is smooth, and two readers see two elbows, so it
# would be good to have a score with a peak.

# %% [markdown] tags=["zh"]
# $W$ 从 1,463 降到 675，再降到 443，接下来却只降到 399。曲线在三类处的这个转折叫作**肘部**（elbow）。这里的肘部很清楚；但很多时候曲线是平滑的，两个人会看出两个不同的肘部。因此需要一个有峰值的准则。

# %% [markdown] tags=["en"]
# ## 3. R², pseudo-F and pseudo-t²
#
# With one cluster, $W$ is the total sum of squares $T$. With $k$ clusters, the part $T - W$ lies
# *between* them. Its share, $R^2 = 1 - W/T$, rises with every split, so it is the elbow's curve
# upside down. The **Calinski–Harabasz index**, or **pseudo-$F$**, charges for each extra cluster.
# It is the $F$ ratio of lesson 7, for all the variables together:
#
# $$\mathrm{CH} = \frac{(T - W) / (k - 1)}{W / (n - k)}.$$
#
# It can fall as well as rise, so take the largest. **Pseudo-$t^2$** judges a single merge, of
# clusters K and L into M:
#
# $$t^2 = \frac{W_M - W_K - W_L}{(W_K + W_L) / (n_M - 2)}.$$
#
# A large value means that K and L should have stayed apart, so stop *before* that merge. Both are
# called "pseudo" because they do not follow the $F$ or $t$ distribution: the clusters were chosen
# to differ.

# %% [markdown] tags=["zh"]
# ## 3. R²、伪 F 与伪 t² 统计量
#
# 只分一类时，$W$ 就是总离差平方和 $T$；分成 $k$ 类时，$T - W$ 是**类间**的那一部分。它所占的比例 $R^2 = 1 - W/T$ 随类数增加而单调上升，相当于把肘部法的曲线倒过来。**伪 $F$ 统计量**又称 **CH 指数**（Calinski–Harabasz index），对增加的类数作了惩罚。它就是第 7 课的 $F$ 值，只是把所有指标合并计算：
#
# $$\mathrm{CH} = \frac{(T - W) / (k - 1)}{W / (n - k)}.$$
#
# 它有升有降，取最大者即可。**伪 $t^2$ 统计量**评价的是某一次合并。设 K、L 两类并成 M 类，则
#
# $$t^2 = \frac{W_M - W_K - W_L}{(W_K + W_L) / (n_M - 2)}.$$
#
# 它的值大，说明 K、L 两类不该合并，应当停在这次合并**之前**。两者都冠以“伪”字，是因为它们并不服从 $F$ 分布或 $t$ 分布：各类本来就是按差异分出来的。

# %% [markdown] tags=["en", "slide"]
# ## Pseudo-F: a close race between two and three
#
# $$\mathrm{CH} = \frac{(T - W) / (k - 1)}{W / (n - k)}$$
#
# A large pseudo-$t^2$ marks a merge that should not be made.

# %% [markdown] tags=["zh", "slide"]
# ## 伪 F 统计量：两类与三类十分接近
#
# $$\mathrm{CH} = \frac{(T - W) / (k - 1)}{W / (n - k)}$$
#
# 伪 $t^2$ 大，说明这次合并不该进行。

# %% tags=["show"]
z = cl.standardize(cl.load("wheat_seeds").drop(columns="variety"))
tree = cl.agglomerate(z, "ward")
w = cl.choose_k(z, range(1, 7), criteria="within_ss")["within_ss"]

rows = {}
for k in range(1, 6):
    split = tree.cut(k + 1).groupby(tree.cut(k)).nunique().idxmax()  # <<the cluster M || 新并成的 M 类>>
    merged = z[tree.cut(k) == split]
    rise = w[k] - w[k + 1]  # W_M - W_K - W_L
    apart = ((merged - merged.mean()) ** 2).sum().sum() - rise  # W_K + W_L
    pseudo_f = ((w[1] - w[k]) / (k - 1)) / (w[k] / (len(z) - k)) if k > 1 else np.nan
    rows[k] = [1 - w[k] / w[1], pseudo_f, rise / (apart / (len(merged) - 2))]
pseudo = pd.DataFrame(rows, ["R²", "<<pseudo-F || 伪 F>>", "<<pseudo-t² || 伪 t²>>"]).T.rename_axis("k")
pseudo.round(2)

# %% [markdown] tags=["en"]
# Pseudo-$F$ is 242.7 for two clusters and 238.4 for three, with four well behind. Reporting only
# "it chooses two" would hide how close the race was. Each row's pseudo-$t^2$ is for the merge that
# leaves $k$ clusters. Read upward, in the order of the merges, it first leaps at the merge that
# leaves two, which speaks for stopping at three.

# %% [markdown] tags=["zh"]
# 分两类时伪 $F$ 为 242.7，分三类时为 238.4，四类就低得多了。如果只报告“它选了两类”，就掩盖了两者十分接近的事实。每一行的伪 $t^2$ 对应于并成 $k$ 类的那次合并；按合并的先后自下而上看，它在并成两类时第一次陡然增大，说明应当停在三类。

# %% exercise="ch_by_hand"

# %% [markdown] tags=["en"] quoted="4.5 7.5"
# ## 4. The silhouette: ask every case
#
# So far each clustering has had one score. The **silhouette** asks each case how well it fits. Find
# two mean distances:
#
# - $a$, to the *other* members of its own cluster;
# - $b$, to the members of the nearest other cluster, meaning the one for which this mean is
#   smallest.
#
# $$s = \frac{b - a}{\max(a, b)}$$
#
# The **silhouette width** $s$ is near 1 for a case deep inside its cluster, near 0 on a border, and
# negative if another cluster suits it better. A case alone in its cluster is given 0.
#
# Take five made-up points on a line: A, B and C at 1, 2 and 6 in one cluster, and D and E at 8 and
# 9 in another. For A, $a = (1 + 5)/2 = 3$ and $b = (7 + 8)/2 = 7.5$, so $s = 4.5/7.5 = 0.6$. What
# is C's width?

# %% [markdown] tags=["zh"] quoted="4.5 7.5"
# ## 4. 轮廓系数：逐个评价样品
#
# 前面的办法都是给整个分类打一个分。**轮廓系数**（silhouette width）则逐个评价每个样品归入本类是否合适。先求两个平均距离：
#
# - $a$：它到本类**其他**样品的平均距离；
# - $b$：它到最近的另一类中各样品的平均距离；所谓“最近”，就是这个平均距离最小。
#
# $$s = \frac{b - a}{\max(a, b)}$$
#
# 样品位于本类深处，$s$ 接近 1；处在两类交界，$s$ 接近 0；若别的类更适合它，$s$ 为负。独自成一类的样品，规定 $s$ 为 0。
#
# 看直线上虚构的五个点：A、B、C 位于 1、2、6，是一类；D、E 位于 8、9，是另一类。对 A 来说，$a = (1 + 5)/2 = 3$，$b = (7 + 8)/2 = 7.5$，所以 $s = 4.5/7.5 = 0.6$。C 的轮廓系数是多少？

# %% [markdown] tags=["en", "slide"]
# ## The silhouette asks each case how well it fits
#
# $s = (b - a) / \max(a, b)$
#
# - $a$: mean distance to the rest of its cluster
# - $b$: mean distance to the nearest other cluster
#
# Clusters {1, 2, 6} and {8, 9}: what is $s$ for C, at 6?

# %% [markdown] tags=["zh", "slide"]
# ## 轮廓系数：每个样品的归类是否合适
#
# $s = (b - a) / \max(a, b)$
#
# - $a$：到本类其他样品的平均距离
# - $b$：到最近的另一类的平均距离
#
# 两类分别是 {1, 2, 6} 和 {8, 9}。位于 6 的 C，$s$ 是多少？

# %% [markdown] tags=["en", "notes"]
# Section 4: 20 minutes, with both exercises. Usual slips: counting a case's zero distance to itself
# in a, and pooling all the other clusters in b.

# %% [markdown] tags=["zh", "notes"]
# 第 4 节连同两道练习共 20 分钟。常见错误：求 a 时把样品到自己的距离 0 也算进去；求 b 时把其他各类混在一起平均。

# %%
five = pd.DataFrame({"x": [1, 2, 6, 8, 9]}, index=list("ABCDE"))
cl.silhouette(five, [1, 1, 1, 2, 2]).to_frame().T.round(2)

# %% [markdown] tags=["en", "reveal"] quoted="2.5 4.5"
# For C, $a = (5 + 4)/2 = 4.5$ and $b = (2 + 3)/2 = 2.5$, so $s = -2/4.5 = -0.44$. It would be
# better off in the other cluster.

# %% [markdown] tags=["zh", "reveal"] quoted="2.5 4.5"
# 对 C 来说，$a = (5 + 4)/2 = 4.5$，$b = (2 + 3)/2 = 2.5$，所以 $s = -2/4.5 = -0.44$。它更适合归入另一类。

# %% [markdown] tags=["en", "slide"]
# ## One cluster fits less well than the others
#
# One bar per kernel. Below zero, another cluster is nearer. Choose the $k$ with the largest mean.

# %% [markdown] tags=["zh", "slide"]
# ## 有一类的轮廓系数明显偏低
#
# 每粒麦子一根横条。小于零，说明它离别的类更近。选平均值最大的 $k$。

# %% [markdown] tags=["en"]
# A silhouette plot draws one bar for each case, sorted within its cluster. Here are the kernels in
# three clusters.

# %% [markdown] tags=["zh"]
# 轮廓图给每个样品画一根横条，在各类内部按长短排列。下面是把麦粒分成三类时的轮廓图。

# %% tags=["show"] alt="<<Silhouette widths in three clusters. Cluster 1 has shorter bars than the others, and most of the negative ones. || 三类的轮廓图：第 1 类的横条比另两类短，负值也大多在这一类。>>"
z = cl.standardize(cl.load("wheat_seeds").drop(columns="variety"))
tree = cl.agglomerate(z, "ward")
three = tree.cut(3)
cl.plot.silhouette(z, three, title="<<Which cluster holds the doubtful kernels? || 归属可疑的麦粒在哪一类？>>");  # fmt: skip

# %%
widths = cl.silhouette(z, tree.memberships(range(2, 9)))  # <<a column for each k || 每个 k 一列>>
widths.mean().to_frame("silhouette").T.round(2)

# %% [markdown] tags=["en"] quoted="0.7 0.5 0.25"
# To choose $k$, take the largest **mean** width. That is 0.46, for two clusters, against 0.39 for
# three. A common rough scale calls a mean above 0.7 strong, above 0.5 reasonable and above 0.25
# weak; below that there is little structure. So the wheat is "weak" either way. The silhouette
# rewards empty space, so it counts two touching groups as one, and it scores highly whenever a few
# remote cases are cut off from the rest.

# %% [markdown] tags=["zh"] quoted="0.7 0.5 0.25"
# 选择 $k$ 时，取**平均**轮廓系数最大的。两类是 0.46，三类是 0.39。常用的经验标准是：平均值高于 0.7 为结构很强，高于 0.5 为尚可，高于 0.25 为较弱，再低就谈不上有结构。照此标准，小麦无论分几类都属于“较弱”。轮廓系数看重类与类之间的空隙，所以容易把相接的两类算作一类；而只要把少数偏远的样品与其余样品分开，它就会很高。

# %% exercise="silhouette_by_hand"

# %% exercise="write_silhouette"

# %% [markdown] tags=["en"] quoted="100"
# ## 5. The gap statistic: better than noise?
#
# None of the scores so far can choose fewer than two clusters. The **gap statistic** can choose
# one, because it compares our table with tables that are known to have no clusters.
#
# 1. Scatter as many points as we have cases, uniformly at random, through a box around our data.
# 2. Cluster this reference table in the same way, and note $\ln W$ for each $k$.
# 3. Repeat $B = 100$ times, and average.
#
# $$\mathrm{gap}(k) = \text{mean reference } \ln W - \text{our } \ln W$$
#
# The gap grows while splitting helps our data more than it helps noise. Its **standard error** is
# $\mathrm{se} = s\sqrt{1 + 1/B}$, where $s$ is the standard deviation of the references' $\ln W$:
# it says how far the gap of a table with no clusters would stray from 0. Take the **first** $k$ for
# which $\mathrm{gap}(k) \ge \mathrm{gap}(k+1) - \mathrm{se}(k+1)$. In words, stop when one more
# cluster is not clearly better.
#
# `cl.choose_k` computes five criteria at once, for Ward's method unless you name another. NaN marks
# a score that does not exist.

# %% [markdown] tags=["zh"] quoted="100"
# ## 5. 间隙统计量：与噪声作比较
#
# 前面几个准则都从两类算起。**间隙统计量**（gap statistic）还可以选出“一类”，因为它拿我们的数据与确知没有类的数据作比较。
#
# 1. 取一个包含全部数据的矩形区域，在其中均匀地随机取点，点数与样品数相同。
# 2. 用同样的方法对这张参照表聚类，记下每个 $k$ 的 $\ln W^{*}$。
# 3. 重复 $B = 100$ 次，取平均。
#
# $$\mathrm{gap}(k) = \overline{\ln W^{*}} - \ln W$$
#
# 只要多分一类给我们的数据带来的改进比给噪声带来的大，间隙就会增大。它的**标准误**为 $\mathrm{se} = s\sqrt{1 + 1/B}$，其中 $s$ 是各参照表 $\ln W^{*}$ 的标准差；它表示一张没有类的表，其间隙会偏离 0 多远。取**第一个**满足 $\mathrm{gap}(k) \ge \mathrm{gap}(k+1) - \mathrm{se}(k+1)$ 的 $k$。换句话说，再多分一类没有明显的改进，就停止。
#
# `cl.choose_k` 一次算出五个准则；不另外指定，就用离差平方和法。NaN 表示该值不存在。

# %% [markdown] tags=["en", "slide"]
# ## The gap compares our data with noise
#
# - Cluster 100 evenly scattered tables in the same way
# - Gap = their mean $\ln W$ − our $\ln W$
# - Take the first $k$ that the next does not clearly beat
# - It alone can answer "one"

# %% [markdown] tags=["zh", "slide"]
# ## 间隙统计量：与噪声作比较
#
# - 用同样的方法，对 100 张均匀分布的表聚类
# - 间隙 = 它们 $\ln W$ 的均值 − 我们的 $\ln W$
# - 下一个 $k$ 不再明显更好，就停下
# - 只有它能回答“一类”

# %% [markdown] tags=["en", "notes"]
# Sections 5 and 6: 25 minutes. The rule is the first k that passes, not the largest gap. Students
# tend to count the five criteria as independent votes, but most are built on W.

# %% [markdown] tags=["zh", "notes"]
# 第 5、6 节共 25 分钟。规则是取第一个满足条件的 k，而不是间隙最大的 k。学生容易把五个准则当成五张独立的选票，其实它们大多建立在 W 之上。

# %%
z = cl.standardize(cl.load("wheat_seeds").drop(columns="variety"))
scores = cl.choose_k(z, range(1, 9))
scores.round(2)

# %% [markdown] tags=["en", "slide"]
# ## Five criteria, two answers

# %% [markdown] tags=["zh", "slide"]
# ## 五个准则，两种答案

# %% tags=["show"] alt="<<Five panels. The height jump, silhouette and Calinski–Harabasz point to two clusters; the elbow and the gap point to three. || 五幅小图：高度跃升、轮廓系数和 CH 指数指向两类，肘部和间隙统计量指向三类。>>"
cl.plot.choose_k(scores, title="<<The criteria narrow the choice to two or three || 各准则把范围缩小到两类或三类>>");  # fmt: skip

# %% [markdown] tags=["en"]
# Apply the gap rule. One cluster fails it, and so do two: 0.60 is below 0.83 − 0.04. Three is the
# first to pass, since 0.83 is above 0.77 − 0.04. That makes three criteria for two clusters, and
# two for three. Do not settle it by majority: most of them are built on the same $W$, so they are
# not independent witnesses. What they give is a **shortlist**.
#
# In the explorer, move **Clusters** from two to five and see which cluster is split each time. Then
# change **Method** to single linkage and read the cluster sizes. Is its "best" $k$ of any use?

# %% [markdown] tags=["zh"]
# 套用间隙统计量的规则：一类不满足；两类也不满足，0.60 小于 0.83 − 0.04；三类第一个满足，0.83 大于 0.77 − 0.04。这样，有三个准则支持两类，两个支持三类。但不能少数服从多数：这些准则大多建立在同一个 $W$ 之上，不是相互独立的证据。它们合起来给出的只是**候选类数**。
#
# 在下面的交互演示里，把**类数**从两类调到五类，看看每次被拆开的是哪一类；再把**方法**换成最短距离法，看看各类的样品数：这时“最佳的 $k$”还有用吗？

# %% tags=["explorer"]
cl.explore.choose_k(z)

# %% [markdown] tags=["en", "slide"]
# ## The gap depends on its reference
#
# A plain box, or one turned to the principal components?

# %% [markdown] tags=["zh", "slide"]
# ## 间隙统计量取决于参照分布
#
# 矩形区域沿坐标轴取，还是沿主成分取？

# %% [markdown] tags=["en"]
# ### Which box?
#
# A **plain** box has its sides along the variables. `cl.choose_k` uses a **turned** box, along the
# principal components, unless you ask for `box="variables"`. Here are both, around two of lesson
# 7's indicators, each with one reference table.

# %% [markdown] tags=["zh"]
# ### 矩形区域怎样取
#
# 矩形区域的各边可以**沿坐标轴**，也可以**沿主成分**。`cl.choose_k` 默认沿主成分取；写 `box="variables"` 则沿坐标轴取。下面以第 7 课的两个指标为例画出这两种区域，各配一张参照表。

# %% tags=["show"] alt="<<The regions lie along a diagonal. The plain box is mostly empty, and its reference points fill it. The turned box is a narrow strip around the regions. || 各地区沿对角线分布。沿坐标轴的区域大部分是空的，参照点却布满其中；沿主成分的区域是紧贴各地区的窄条。>>"
economy = cl.standardize(cl.load("regional_economy"))
pair = economy[["gdp_per_capita", "consumption_per_capita"]].to_numpy()
turns = {"<<Plain box || 沿坐标轴>>": np.eye(2), "<<Turned box || 沿主成分>>": cl.pca(pair).eigenvectors.to_numpy()}

fig, axes = plt.subplots(1, 2, figsize=(9, 4.4), sharex=True, sharey=True, layout="constrained")
for ax, (name, turn) in zip(axes, turns.items(), strict=True):
    low, sides = (pair @ turn).min(axis=0), np.ptp(pair @ turn, axis=0)
    corners = (low + sides * [[0, 0], [1, 0], [1, 1], [0, 1]]) @ turn.T
    reference = (low + sides * np.random.default_rng(0).random(pair.shape)) @ turn.T
    ax.fill(*corners.T, color="0.92")
    ax.scatter(*reference.T, marker="x", color="0.45", label="<<Reference || 参照表>>")
    ax.scatter(*pair.T, label="<<Regions || 各地区>>")
    ax.set(title=name, xlabel="<<GDP per person (z) || 人均 GDP（z 分数）>>", aspect="equal")
axes[0].set_ylabel("<<Consumption (z) || 居民消费水平（z 分数）>>")
axes[1].legend(loc="upper left");  # fmt: skip

# %%
gap_choices = {box: [cl.suggest_k(cl.choose_k(table, criteria="gap", box=box))["gap"] for table in (z, economy)] for box in ("variables", "pca")}
pd.DataFrame(gap_choices, ["<<wheat || 小麦>>", "<<economy || 地区经济>>"]).set_axis(list(turns), axis=1)

# %% [markdown] tags=["en"]
# The plain box has empty corners, so it takes correlation itself for structure. With it the economy
# gets four clusters, the chapter's answer, and the wheat never stops: 10 is just the end of the
# search. The turned box allows for correlation, and gives one and three. Neither is "the" gap
# statistic. **The verdict depends on the reference**, so say which you used.

# %% [markdown] tags=["zh"]
# 沿坐标轴的区域有大片空角，于是指标间的相关本身也被当成了结构。用它作参照，地区经济分为四类，与原文一致；小麦却始终停不下来，10 只是搜索范围的上限。沿主成分的区域考虑了相关性，结果分别是一类和三类。两种取法都是间隙统计量，**结论取决于参照分布**，所以报告中要写明用的是哪一种。

# %% exercise="gap_by_hand"

# %% [markdown] tags=["en"]
# ## 6. Is the tree faithful to the distances?
#
# Our evidence on the wheat came from one tree, so we should check the tree. It replaces the
# distance between two kernels by the height at which they first share a cluster, their **cophenetic
# distance**. The correlation between the true and the cophenetic distances, over all pairs, is the
# **cophenetic correlation**. SciPy computes it from `tree.linkage_matrix`, the table of merges you
# saw in lesson 3.

# %% [markdown] tags=["zh"]
# ## 6. 这棵树忠实于原来的距离吗
#
# 上面的证据都出自同一棵树，所以也该检查一下这棵树。在树上，两粒麦子的距离被换成了它们首次并入同一类时的高度，这叫**共表型距离**（cophenetic distance）。对所有的样品对，求真实距离与共表型距离的相关系数，就是**共表型相关系数**（cophenetic correlation）。SciPy 可以由 `tree.linkage_matrix`（第 3 课见过的那种合并记录）算出它。

# %% [markdown] tags=["en", "slide"]
# ## Is the tree faithful?
#
# Cophenetic correlation: true distances against the heights at which pairs meet. It judges the
# tree, not $k$.

# %% [markdown] tags=["zh", "slide"]
# ## 这棵树忠实吗
#
# 共表型相关系数：真实距离与合并高度的相关。它评价的是树，不是 $k$。

# %% [markdown] tags=["en", "notes"]
# Cophenetic correlation does not depend on k.

# %% [markdown] tags=["zh", "notes"]
# 共表型相关系数与 k 无关。

# %%
from scipy.cluster.hierarchy import cophenet
from scipy.spatial.distance import pdist

z = cl.standardize(cl.load("wheat_seeds").drop(columns="variety"))
r, tree_distances = cophenet(cl.agglomerate(z, "ward").linkage_matrix, pdist(z))
print(round(r, 2))

# %% tags=["show"]
methods = {
    "single": "<<Single || 最短距离法>>",
    "complete": "<<Complete || 最长距离法>>",
    "average": "<<Average || 类平均法>>",
    "ward": "<<Ward || 离差平方和法>>",
}
trees = {name: cl.agglomerate(z, name) for name in methods}
faithful = pd.Series({name: trees[name].cophenetic_correlation() for name in methods})
faithful.rename(methods).to_frame("<<cophenetic correlation || 共表型相关系数>>").round(2)

# %% [markdown] tags=["en"]
# Ward's tree reaches 0.73, and complete and average linkage are close. Single linkage manages only
# 0.43: where groups touch, it chains straight through them. The number belongs to the whole tree,
# so it says nothing about $k$. Use it to rule out a poor tree, and not to decide between close
# ones.

# %% [markdown] tags=["zh"]
# 离差平方和法的树达到 0.73，最长距离法和类平均法与它相近。最短距离法只有 0.43：各类彼此挨着，链式效应就把它们串在了一起。这个数属于整棵树，与 $k$ 无关。可以用它淘汰差的树，但不宜用它在几棵相近的树之间作取舍。

# %% [markdown] tags=["en"]
# ## 7. Are there distinct groups at all?
#
# > Meeting 2 starts here.
#
# Give the five criteria a synthetic table of points scattered evenly over a square. `cl.suggest_k`
# reads off each one's choice. What will they say?

# %% [markdown] tags=["zh"]
# ## 7. 究竟有没有界限分明的类
#
# > 第 2 次课从这里开始。
#
# 模拟一批在正方形里均匀分布的点，交给五个准则。`cl.suggest_k` 列出每个准则的选择。结果会怎样？

# %% [markdown] tags=["en", "slide"]
# ## Give the criteria pure noise
#
# Synthetic points, scattered evenly over a square. How many clusters will they find?

# %% [markdown] tags=["zh", "slide"]
# ## 把纯噪声交给这些准则
#
# 模拟的点均匀分布在正方形里。它们会找出几类？

# %% [markdown] tags=["en", "notes"]
# Section 7: 20 minutes, with the exercise. Usual slips: taking a best k for proof that groups
# exist, and taking a failed test for proof that they do not.

# %% [markdown] tags=["zh", "notes"]
# 第 7 节连同练习共 20 分钟。常见错误：以为有最佳的 k 就证明有类；以为没有通过检验就证明没有类。

# %% [markdown] tags=["en", "slide"]
# ## Four criteria find clusters in noise

# %% [markdown] tags=["zh", "slide"]
# ## 四个准则在噪声中也找出了类

# %% tags=["show"]
noise = pd.DataFrame(np.random.default_rng(0).random((210, 2)), columns=["x", "y"])
cl.suggest_k(cl.choose_k(noise)).to_frame()

# %% [markdown] tags=["en", "reveal"]
# Four of them find several clusters, so a best $k$ is no evidence that groups exist. Only the gap
# says one.

# %% [markdown] tags=["zh", "reveal"]
# 四个准则都找出了好几类，可见有一个“最佳的 $k$”并不能证明有类。只有间隙统计量的结果是一类。

# %% [markdown] tags=["en", "slide"]
# ## Distinct groups are tight, with valleys between them
#
# Project two clusters on the line between their centers, and count.

# %% [markdown] tags=["zh", "slide"]
# ## 界限分明的类：类内紧凑，类间有低谷
#
# 把两类样品投影到两类中心的连线上，再数一数。

# %% [markdown] tags=["en"] quoted="30 99"
# Whether there are groups is a question of its own, and the gap cannot settle it: with about 30
# cases it often misses real ones, and a skewed cloud can fool it. We ask two things of distinct
# groups.
#
# **Are they tight?** Make 99 random tables with our table's size and correlations, but with every
# column evenly filled. Cluster them too, and compare $R^2$, averaged over the columns, with an
# allowance for unequal cluster sizes. If at most one does as well as ours, luck is an unlikely
# explanation. That is not enough, though. Cut the long tail off one skewed cloud, and the two parts
# are tight as well.
#
# **Is there a valley between them?** One cloud only thins out toward its edge; it does not thin out
# and then thicken again. Project two neighboring clusters on the line from one center, at 0, to the
# other, at 1. Count the cases in its middle third, and in equally wide stretches around the two
# centers.

# %% [markdown] tags=["zh"] quoted="30 99"
# 有没有类是另一个问题，间隙统计量不足以回答：样品只有 30 个左右时，它常常漏掉真实的类；偏态分布又可能使它误判。对界限分明的类，我们提出两项要求。
#
# **类内是否紧凑**？生成 99 张随机表，样品数和相关系数与我们的表相同，但每一列都服从均匀分布。对它们同样聚类，比较各列 $R^2$ 的平均值（各类大小不等时略作校正）。如果至多有一张不比我们的差，就难以用巧合来解释。不过这还不够：把一个偏态总体的长尾截下来，两部分也都是紧凑的。
#
# **类间是否有低谷**？单个总体只会越往边缘越稀，不会先变稀、再变密。把相邻两类的样品投影到两类中心的连线上，两个中心分别记作 0 和 1。数出连线中间三分之一段内的样品，再数出两个中心周围同样宽的两段内的样品。


# %%
def along_the_line(table, labels):
    """<<Where clusters 1 and 2 fall between their centers. || 第 1、2 类的样品在两类中心连线上的位置。>>"""
    centers = table.groupby(labels).mean()
    line = centers.loc[2] - centers.loc[1]
    return (table[labels <= 2] - centers.loc[1]) @ line / (line @ line)


wheat = cl.load("wheat_seeds").drop(columns="variety")
z = cl.standardize(wheat)
skewed = pd.DataFrame(np.random.default_rng(0).exponential(size=(143, 2)))
lines = {
    "<<Wheat || 小麦>>": along_the_line(z, cl.agglomerate(z).cut(3)),
    "<<One skewed cloud || 单个偏态总体>>": along_the_line(skewed, cl.agglomerate(skewed).cut(2)),
}
places = {"<<center 1 || 中心 1>>": 0, "<<midway || 正中间>>": 0.5, "<<center 2 || 中心 2>>": 1}
counts = {name: {where: (abs(along - place) < 1 / 6).sum() for where, place in places.items()} for name, along in lines.items()}
pd.DataFrame(counts).T

# %% tags=["show"] alt="<<Two histograms along the line between centers. The wheat has a hill at each center and a dip midway. The skewed cloud has one hill and a falling tail. || 沿中心连线的两幅直方图：小麦在两个中心处各有一个峰，中间下凹；偏态总体只有一个峰，随后一路下降。>>"
fig, axes = plt.subplots(1, 2, figsize=(9, 3.4), sharey=True, layout="constrained")
for ax, (name, along) in zip(axes, lines.items(), strict=True):
    for place in places.values():
        ax.axvspan(place - 1 / 6, place + 1 / 6, color="0.9")
    ax.hist(along, bins=np.arange(-5, 14) / 6, edgecolor="white")
    ax.set(title=name, xticks=[0, 0.5, 1], xlabel="<<Place on the line || 在连线上的位置>>")
axes[0].set_ylabel("<<Cases || 样品数>>");  # fmt: skip

# %% [markdown] tags=["en"]
# Compare the count midway, $m$, with that at the *emptier* center, $c$. The wheat has 16 against
# 31: a valley. The synthetic skewed cloud has 15 against 7: a slope. If the two stretches were
# equally dense, $c - m$ would have a standard error of about $\sqrt{c + m}$, so the valley's
# **depth** is $(c - m)/\sqrt{c + m}$.
#
# `cl.structure` does all this for each $k$. It first tidies Ward's borders with a few k-means
# passes, so its counts differ a little from ours, and it adds them up over the shortest lines that
# join all the centers. A $k$ passes if it is tight, its depth exceeds $1 + k/5$, and every cluster
# has at least five cases.
#
# Columns that hold only noise blur the groups in the others. So it also tries the test on a few
# directions alone: those in which the table spreads most, with and without standardizing (its
# principal components, lesson 6), and the columns that come nearest to having two humps.

# %% [markdown] tags=["zh"]
# 把正中间的样品数 $m$ 与**较稀疏**的那个中心的样品数 $c$ 相比。小麦是 16 比 31，中间是低谷；模拟的偏态总体是 15 比 7，中间只是斜坡。假如两段的密度相同，$c - m$ 的标准误约为 $\sqrt{c + m}$，所以把 $(c - m)/\sqrt{c + m}$ 叫作**低谷深度**。
#
# `cl.structure` 对每个 $k$ 完成上述计算。它先用几轮快速聚类修整离差平方和法的边界，所以样品数与我们数的略有出入；再沿连接所有中心的最短连线，把各段的样品数相加。如果类内紧凑，低谷深度大于 $1 + k/5$，而且每类至少有五个样品，这个 $k$ 就通过检验。
#
# 只含噪声的列会掩盖其他列中的类，所以它还会只取少数几个方向再作检验：一是数据在标准化前、后最分散的方向（即主成分，见第 6 课），二是最接近双峰分布的几列。

# %% [markdown] tags=["en", "slide"]
# ## The wheat passes, at three clusters

# %% [markdown] tags=["zh", "slide"]
# ## 小麦分三类时通过检验

# %% tags=["show"]
found = cl.structure(wheat)
print(found)
found.evidence.head(4).round(2)

# %% [markdown] tags=["en"] quoted="1.6 30"
# Three clusters pass, narrowly: no random table is as tight, and the depth of 1.73 is just above
# 1.6. Two clusters have no valley to speak of. The test is this course's own. Its thresholds are
# conventions, which we tuned on trial tables that included this one, so do not count so narrow a
# pass as independent evidence.
#
# Before testing, `cl.structure` sets **outliers** apart: cases unusually far from the middle of the
# table, with fewer than four others near them. Then it gives one of four verdicts.
#
# | Verdict | When | What you may say |
# |---|---|---|
# | Distinct groups | some $k$ passes | The cases are of $k$ kinds |
# | Too few rows to tell | none passes, with under 30 cases or fewer cases than columns | Even wide gaps could have been missed |
# | A crowd with outliers | none passes, and some cases are far out | Check those cases; the rest differ by degrees |
# | A continuum | none passes, and no case is far out | Clusters are a division that we make |
#
# Failing the test does not prove that there are no groups. Small or overlapping ones go unseen.

# %% [markdown] tags=["zh"] quoted="1.6 30"
# 分三类时勉强通过：没有一张随机表同样紧凑，低谷深度 1.73 略高于 1.6。分两类时则几乎没有低谷。这个检验是本课程自行设计的，各项界限只是约定；调试这些界限时用过这份小麦数据，所以不能把这次勉强通过当作独立的证据。
#
# 检验之前，`cl.structure` 先除去**离群点**（outlier），即离数据中心特别远、附近又不足四个样品的点，然后给出四种结论之一。
#
# | 结论 | 条件 | 可以这样表述 |
# |---|---|---|
# | 界限分明的类 | 有某个 $k$ 通过 | 样品分属 $k$ 种类型 |
# | 行数太少，无法判断 | 都未通过，且样品不足 30 个或少于列数 | 即使各类相距很远，也可能检验不出 |
# | 一个主体加离群点 | 都未通过，且有离群点 | 离群点应当核对；其余样品只有程度上的差异 |
# | 连续分布 | 都未通过，也没有离群点 | 各类只是人为的划分 |
#
# 没有通过检验，并不能证明没有类：很小的类、互相重叠的类是检验不出的。

# %% exercise="read_a_valley"

# %% [markdown] tags=["en"] quoted="0.75 0.5"
# ## 8. Would another sample give the same clusters?
#
# A real group should turn up again in another sack. We have only one, so we imitate others by the
# **bootstrap**: draw 210 kernels from ours *with replacement*, so that some come twice and some not
# at all, and cluster them afresh.
#
# Among the kernels drawn, compare each original cluster with the new cluster most like it. Their
# **Jaccard similarity** is the number of kernels in both, divided by the number in either. For {A,
# B, C} and {B, C, D} it is 2/4. `cl.stability` averages this over 100 samples. As a rule of thumb,
# above 0.75 a cluster is stable, and at 0.5 or less it has dissolved.

# %% [markdown] tags=["zh"] quoted="0.75 0.5"
# ## 8. 换一批样品，还是这几类吗
#
# 真实的类，换一袋麦子也应当再次出现。可我们只有一袋，于是用**自助抽样**（bootstrap）来模仿：从中**有放回**地抽 210 粒，有的会被抽到两次，有的一次也抽不到，然后重新聚类。
#
# 在抽到的麦粒范围内，把原来的每一类与最像它的新类作比较：两类共有的粒数，除以两类并集的粒数，叫作 **Jaccard 系数**。例如 {A, B, C} 与 {B, C, D} 的 Jaccard 系数是 2/4。`cl.stability` 抽样 100 次，取其平均。经验上，高于 0.75 的类算是稳定的，不超过 0.5 则视为瓦解。

# %% [markdown] tags=["en", "slide"]
# ## With four clusters, one dissolves on resampling
#
# Resample, recluster, and measure each cluster's overlap with its best match.

# %% [markdown] tags=["zh", "slide"]
# ## 分成四类，有一类经不起重新抽样
#
# 重新抽样，重新聚类，看每一类与最像它的新类重合多少。

# %% [markdown] tags=["en", "notes"]
# Section 8: 5 minutes. A stable cluster need not be a real one.

# %% [markdown] tags=["zh", "notes"]
# 第 8 节 5 分钟。稳定的类未必是真实的类。

# %% tags=["show"]
z = cl.standardize(cl.load("wheat_seeds").drop(columns="variety"))
stable = pd.DataFrame({f"k = {k}": cl.stability(z, k) for k in (2, 3, 4)})
stable.round(2)

# %% [markdown] tags=["en"]
# Both clusters at $k = 2$ are stable. At $k = 3$ two are stable, and the first is borderline at
# 0.74. At $k = 4$ one cluster scores 0.30: it is an accident of this sample. So four is out, and
# the shortlist stands.
#
# Stability can reject a cluster, but it cannot prove one. A method may cut a shapeless cloud in
# much the same place every time, and a cluster of one case can hardly fail to come back whole, so
# `cl.stability` gives it no score.

# %% [markdown] tags=["zh"]
# $k = 2$ 时两类都稳定；$k = 3$ 时有两类稳定，第一类是 0.74，处在边缘；$k = 4$ 时有一类只有 0.30，它只是这批样品的偶然产物。于是四类被排除，候选类数不变。
#
# 稳定性可以否定一个类，却不能证实一个类：即便是一团没有结构的点，聚类方法也可能每次都在差不多的位置分开；只有一个样品的类，更是几乎总能原样再现，所以 `cl.stability` 不给它评分。

# %% [markdown] tags=["en"]
# ## 9. Open the envelope
#
# Two varieties, or three? Weigh the evidence and decide before you run the cell.

# %% [markdown] tags=["zh"]
# ## 9. 拆开信封
#
# 两个品种还是三个？请权衡各项依据，作出判断，再运行下面的单元格。

# %% [markdown] tags=["en", "slide"]
# ## Open the envelope
#
# Two varieties, or three?

# %% [markdown] tags=["zh", "slide"]
# ## 拆开信封
#
# 两个品种，还是三个？

# %% [markdown] tags=["en", "notes"]
# Section 9: 15 minutes. Return to the vote. Usual slip: comparing cluster numbers directly, as if
# cluster 1 had to be variety 1.

# %% [markdown] tags=["zh", "notes"]
# 第 9 节 15 分钟。回头看看开始时的投票。常见错误：直接比较类号，好像第 1 类就必须是第 1 个品种。

# %% [markdown] tags=["en", "slide"]
# ## The majority of the criteria was wrong

# %% [markdown] tags=["zh", "slide"]
# ## 多数准则的答案错了

# %% tags=["show"]
wheat = cl.load("wheat_seeds")
envelope = wheat.pop("variety")
z = cl.standardize(wheat)
tree = cl.agglomerate(z, "ward")
pd.concat({f"k = {k}": pd.crosstab(envelope, tree.cut(k)) for k in (2, 3)}, axis=1)

# %% [markdown] tags=["en", "reveal"] quoted="70 15"
# Three: Kama, Rosa and Canadian, with 70 kernels each, and Ward's method put all but 15 with their
# own kind. The elbow and the gap were right, and the majority was wrong. Two was not
# foolish, though: that cut parts the large Rosa kernels from the smaller ones.

# %% [markdown] tags=["zh", "reveal"] quoted="70 15"
# 三个：Kama、Rosa 和 Canadian，各 70 粒，离差平方和法只分错了 15 粒。肘部法和间隙统计量是对的，多数准则反而错了。不过分两类也有道理：它把粒大的 Rosa 与粒小的品种分开了。

# %% [markdown] tags=["en", "slide"]
# ## Kama lies between the other two, and touches both

# %% [markdown] tags=["zh", "slide"]
# ## Kama 夹在另外两个品种之间

# %% tags=["show"] alt="<<The kernels colored by true variety. Kama lies in the middle, with Canadian on one side and Rosa on the other. || 按真实品种着色的麦粒：Kama 居中，Canadian 和 Rosa 分处两侧。>>"
varieties = (envelope.factorize()[0] + 1).astype(str) + " " + envelope  # <<numbered like the clusters || 按对应的类号编号>>
cl.plot.scatter(z, varieties, title="<<Which variety has the most doubtful kernels? || 哪个品种归属可疑的麦粒最多？>>");  # fmt: skip

# %% [markdown] tags=["en", "reveal"]
# Kama, which is cluster 1. It has a neighbor on each side, so its silhouettes were short and its
# stability borderline.

# %% [markdown] tags=["zh", "reveal"]
# Kama，即第 1 类。它两侧都有相邻的类，所以轮廓系数偏低，稳定性也处在边缘。

# %% [markdown] tags=["en", "slide"]
# ## The adjusted Rand index counts pairs
#
# 1 is full agreement with the varieties. About 0 is chance.

# %% [markdown] tags=["zh", "slide"]
# ## 调整兰德指数：统计样品对
#
# 与真实品种完全一致为 1，纯属巧合约为 0。

# %% [markdown] tags=["en"]
# To put a number on the agreement we cannot just compare labels, since cluster numbers are
# arbitrary. Count **pairs** of cases instead. Of all $N$ pairs, say that $A$ pairs share a cluster
# in the first grouping, $B$ in the second, and $S$ in both. By chance alone we would expect
# $E = AB/N$ in both. The **adjusted Rand index** is
#
# $$\mathrm{ARI} = \frac{S - E}{(A + B)/2 - E}.$$
#
# It is 1 for identical groupings and about 0 for unrelated ones. A group of $m$ cases holds
# $m(m-1)/2$ pairs, so a cross table gives all the counts. Take this small one:

# %% [markdown] tags=["zh"]
# 怎样用一个数表示两种分类有多一致？类号是随意编的，不能直接比，所以改为数**样品对**。设全部 $N$ 对样品中，在第一种分类里同类的有 $A$ 对，在第二种里同类的有 $B$ 对，在两种里都同类的有 $S$ 对。单凭巧合，两边都同类的预计有 $E = AB/N$ 对。**调整兰德指数**（adjusted Rand index）定义为
#
# $$\mathrm{ARI} = \frac{S - E}{(A + B)/2 - E}.$$
#
# 两种分类完全相同时它等于 1，毫不相干时约为 0。$m$ 个样品可以组成 $m(m-1)/2$ 对，所以有了交叉表，这几个数就都能算出来。看一个小例子：

# %%
first = pd.Series([1, 1, 1, 2, 2, 2], name="<<first || 第一种>>")
second = pd.Series([1, 1, 2, 2, 2, 2], name="<<second || 第二种>>")
print("ARI =", round(cl.adjusted_rand(first, second), 2))
pd.crosstab(first, second)

# %% [markdown] tags=["en"] quoted="15 2.8 6.5"
# Cells of 2, 1, 0 and 3 cases hold $S = 1 + 0 + 0 + 3 = 4$ pairs. The row totals, 3 and 3, give
# $A = 3 + 3 = 6$. The column totals, 2 and 4, give $B = 1 + 6 = 7$. Six cases make $N = 15$ pairs,
# so $E = 2.8$ and the index is $(4 - 2.8)/(6.5 - 2.8) = 0.32$. Now score every tree against the
# true varieties.

# %% [markdown] tags=["zh"] quoted="15 2.8 6.5"
# 四格各有 2、1、0、3 个样品，各自两两配对，得 $S = 1 + 0 + 0 + 3 = 4$；由行合计 3 和 3，得 $A = 3 + 3 = 6$；由列合计 2 和 4，得 $B = 1 + 6 = 7$。六个样品共有 $N = 15$ 对，所以 $E = 2.8$，指数为 $(4 - 2.8)/(6.5 - 2.8) = 0.32$。现在以真实品种为准，给每棵树打分。

# %% tags=["show"]
methods = {
    "single": "<<Single || 最短距离法>>",
    "complete": "<<Complete || 最长距离法>>",
    "average": "<<Average || 类平均法>>",
    "ward": "<<Ward || 离差平方和法>>",
}
trees = {name: cl.agglomerate(z, name) for name in methods}
agreement = pd.DataFrame(index=list(methods))
for k in (2, 3, 4):
    agreement[f"k = {k}"] = [cl.adjusted_rand(trees[name].cut(k), envelope) for name in methods]
agreement.rename(methods).round(2)

# %% [markdown] tags=["en"]
# Ward's three clusters score 0.80, the best in the table. Single linkage is no better than chance.
# Without an envelope, the index can still compare two methods or two years.

# %% [markdown] tags=["zh"]
# 离差平方和法分三类得 0.80，是全表最高的。最短距离法与随机分类无异。即使没有信封，这个指数也可以用来比较两种方法或两个年份的分类。

# %% exercise="rand_by_hand"

# %% exercise="judge_a_sample"

# %% [markdown] tags=["en"]
# ## 10. TwoStep: categories too, and k chosen for you
#
# Surveys mix **continuous** variables, such as income, with **categorical** ones, such as the main
# crop. Coding rice, wheat and fruit as 1, 2 and 3 would claim that wheat lies halfway between the
# others. SPSS's **TwoStep** (Analyze → Classify → TwoStep Cluster) needs no such code.
#
# 1. It reads the rows once and packs similar ones into small subclusters, so that even a huge table
#    shrinks to a few hundred items.
# 2. It merges those as a tree does.
#
# Its **log-likelihood distance** is how much a merge blurs the description of two clusters:
# variances grow, and categories get mixed. It standardizes the continuous variables itself. We try
# it on a synthetic survey of three kinds of farm, most of which grow the crop typical of their
# kind. The next cell only invents the data.

# %% [markdown] tags=["zh"]
# ## 10. 两步聚类：能处理分类变量，还能自动定类数
#
# 调查数据里往往既有收入这样的**连续变量**，又有主要作物这样的**分类变量**。把水稻、小麦、水果编成 1、2、3，就等于说小麦恰好在另外两者的正中间。SPSS 的**两步聚类**（TwoStep；分析 → 分类 → 二阶聚类，有的版本译作“两步聚类”）不需要这种编码。
#
# 1. 把各行读一遍，将相似的行归并成许多小的子类；再大的表，也能缩成几百个子类。
# 2. 像系统聚类那样，逐步合并这些子类。
#
# 它用的是**对数似然距离**（log-likelihood distance），衡量一次合并损失了多少信息：方差变大了多少，类别混杂了多少。连续变量由它自己标准化。我们用一份模拟的农户调查来试一试：其中预设了三种农户，多数农户种的是本类型的典型作物。下面的代码只是生成数据，不必细读。

# %%
rng = np.random.default_rng(0)
kind = np.repeat([0, 1, 2], 150)
crops = np.array(["<<rice || 水稻>>", "<<wheat || 小麦>>", "<<fruit || 水果>>"])
farms = pd.DataFrame(
    {
        "<<hectares || 面积（公顷）>>": rng.normal(np.array([4, 12, 5])[kind], 1.2).round(1),
        "<<income (1,000 yuan) || 收入（千元）>>": rng.normal(np.array([30, 45, 70])[kind], 7).round(1),
        "<<crop || 作物>>": np.where(rng.random(450) < 0.9, crops[kind], rng.choice(crops, 450)),
    }
)
farms.sample(4, random_state=0)

# %% [markdown] tags=["en", "slide"]
# ## TwoStep: numbers and categories together
#
# A synthetic farm survey. BIC is misfit plus a penalty, so lower is better.

# %% [markdown] tags=["zh", "slide"]
# ## 两步聚类：连续变量与分类变量一起用
#
# 模拟的农户调查。BIC 是拟合误差加上惩罚，越小越好。

# %% [markdown] tags=["en", "notes"]
# Section 10: 15 minutes. "Automatic" is often heard as "correct". TwoStep does not simply take the
# lowest BIC, and categories weigh heavily in it.

# %% [markdown] tags=["zh", "notes"]
# 第 10 节 15 分钟。学生常把“自动”听成“正确”。两步聚类并不是简单地取 BIC 最小的 k，而且分类变量在其中分量很重。

# %% [markdown] tags=["en"]
# TwoStep scores each $k$ by the **Bayesian information criterion**, BIC: the misfit of the
# clusters, plus a penalty for every number needed to describe them. *Lower* is better.

# %% [markdown] tags=["zh"]
# 两步聚类用**贝叶斯信息准则**（Bayesian information criterion，BIC）给每个 $k$ 打分：它等于拟合误差与惩罚项之和，描述这些类所需的参数越多，惩罚越重。BIC **越小**越好。

# %% tags=["show"]
survey = cl.twostep(farms, categorical=["<<crop || 作物>>"])
survey.bic.head(6).round(2)

# %% [markdown] tags=["en"]
# Read the table in two stages, as TwoStep does. First, `bic_change_ratio` gives each change in BIC
# as a share of the first. After three clusters it drops to about 0, so $k$ is at most three.
# Second, `distance_ratio` divides the distance of the next merge by that of the one before, much
# like a height jump. At three it is 22.85, far above the rest, so TwoStep takes three. The profiles
# give means for the numbers and shares for the categories.

# %% [markdown] tags=["zh"]
# 这张表要像两步聚类自己那样，分两步来读。先看“BIC 变化比率”，即每个变化量与第一个变化量之比：过了三类它就降到 0 附近，所以 $k$ 至多为 3。再看“距离测度比率”，即下一次合并与上一次合并的距离之比，类似于高度的跃升。三类处是 22.85，远高于其他各行，所以两步聚类选了三类。在各类的概况表中，连续变量给出均值，分类变量给出比例。

# %%
survey.profiles.round(2)

# %% [markdown] tags=["en", "slide"]
# ## Add a coin toss to the survey
#
# The new column means nothing. How many clusters does TwoStep find now?

# %% [markdown] tags=["zh", "slide"]
# ## 给调查加一列抛硬币的结果
#
# 这一列毫无意义。现在两步聚类会找出几类？

# %% [markdown] tags=["en"]
# Small rice farms, large wheat farms, and fruit farms with high incomes: the three kinds we
# invented. But every share is 0 or 1. The clusters follow the crop exactly, even for the farms that
# we gave an untypical crop. Categories weigh heavily in this distance. So what if we add a column
# with no meaning at all, the toss of a coin?

# %% [markdown] tags=["zh"]
# 小规模的稻农、大规模的麦农、高收入的果农，正是我们预设的三种。不过，表中的比例不是 0 就是 1：分类完全由作物决定，连那些种了非典型作物的农户也不例外。可见分类变量在这种距离里分量很重。那么，再加一列毫无意义的变量，比如抛硬币的结果，会怎么样？

# %% [markdown] tags=["en", "slide"]
# ## An irrelevant category takes over

# %% [markdown] tags=["zh", "slide"]
# ## 无关的分类变量左右了结果

# %% tags=["show"]
tossed = farms.assign(coin=rng.choice(["<<heads || 正面>>", "<<tails || 反面>>"], 450))
runs = {
    "<<numbers only || 只用连续变量>>": cl.twostep(farms.drop(columns="<<crop || 作物>>")),
    "<<with crop || 加上作物>>": survey,
    "<<with crop and coin || 加上作物和硬币>>": cl.twostep(tossed, categorical=["<<crop || 作物>>", "coin"]),
}
pd.DataFrame(
    [(run.k, round(cl.adjusted_rand(run.labels, kind), 2)) for run in runs.values()],
    index=list(runs),
    columns=["k", "<<ARI with the true kinds || 与预设类型的 ARI>>"],
)

# %% [markdown] tags=["en", "reveal"]
# Six: it splits each crop into heads and tails. The numbers alone recover the true kinds, the crop
# lowers the agreement to 0.84, and the coin pulls it down to 0.48.

# %% [markdown] tags=["zh", "reveal"]
# 六类：每种作物都按正面、反面一分为二。只用连续变量就能还原预设的类型；加上作物，一致程度降到 0.84；再加上硬币，只剩 0.48。

# %% [markdown] tags=["en"]
# Include a category because it matters to your question, and always compare with a run that leaves
# it out.

# %% [markdown] tags=["zh"]
# 只有与问题有关的分类变量才参加聚类，而且一定要与不用它的结果作比较。

# %% exercise="automatic_k"

# %% [markdown] tags=["en"]
# ## 11. One argument, for all our cases
#
# We can now put the tools in order.
#
# 1. Ask whether there are distinct groups, with a picture and `cl.structure`. Check any outliers.
# 2. Make a shortlist from several criteria. Ignore a score that is still rising where the search
#    ends.
# 3. Drop any $k$ whose clusters dissolve on resampling.
# 4. If there are distinct groups, take their number. If not, you are dividing the cases for a
#    purpose: take a stable division whose groups you can name and use. Report the runner-up too.
#
# Try this on the tables of lessons 5, 6 and 7, which have no envelope. To compare them we treat all
# alike, with every column, z-scores and Ward's method. First the picture, with the noise beside
# them.

# %% [markdown] tags=["zh"]
# ## 11. 用同一套思路检验各个案例
#
# 现在可以把各种工具排成一定的步骤。
#
# 1. 借助图形和 `cl.structure`，判断有没有界限分明的类；有离群点就先核对。
# 2. 综合几个准则，列出候选类数。到搜索范围的上限仍在上升的准则，不予考虑。
# 3. 重新抽样后有类瓦解的 $k$，予以排除。
# 4. 如果有界限分明的类，就取它们的个数；如果没有，分类就是为某种目的而作的划分，应取稳定的、各类便于命名和使用的那一种。同时报告备选方案。
#
# 把这些步骤用于第 5、6、7 课的数据，这一次没有信封。为便于比较，一律用全部指标、z 分数和离差平方和法。先看图，并以噪声作对照。

# %% [markdown] tags=["en", "slide"]
# ## Crowds with outliers, beside a continuum

# %% [markdown] tags=["zh", "slide"]
# ## 主体加离群点，与连续分布的对比

# %% [markdown] tags=["en", "notes"]
# Section 11: 20 minutes. Ask why the regions can beat the wheat on silhouette and stability, and
# still have no distinct groups.

# %% [markdown] tags=["zh", "notes"]
# 第 11 节 20 分钟。可以提问：地区数据的轮廓系数和稳定性可以高于小麦，为什么仍然没有界限分明的类？

# %% tags=["show"] alt="<<Four scatter plots. In each regional table most points form one crowd, and a few named regions lie far from it. The noise is spread evenly. || 四幅散点图：三张地区数据表的多数点聚成一个主体，少数标出名称的地区远离主体；噪声则均匀散布。>>"
tables = {
    "<<Education || 高等教育>>": cl.load("higher_education"),
    "<<Spending || 消费支出>>": cl.load("urban_consumption", 2015),
    "<<Economy || 地区经济>>": cl.load("regional_economy"),
    "<<Noise || 噪声>>": pd.DataFrame(np.random.default_rng(0).random((31, 3))),
}
verdicts = {name: cl.structure(table) for name, table in tables.items()}

fig, axes = plt.subplots(2, 2, figsize=(9.4, 6.4), layout="constrained")
for ax, (name, table) in zip(axes.flat, tables.items(), strict=True):
    print(name, "·", verdicts[name])
    cl.plot.scatter(cl.standardize(table), names=list(verdicts[name].outliers), title=name, ax=ax)

# %% [markdown] tags=["en", "slide"]
# ## High scores need not mean distinct groups

# %% [markdown] tags=["zh", "slide"]
# ## 评分高，未必有界限分明的类

# %% tags=["show"]
cases = {"<<Wheat || 小麦>>": cl.load("wheat_seeds").drop(columns="variety"), **tables}
del cases["<<Noise || 噪声>>"]

rows = {}
for name, table in cases.items():
    z, tested = cl.standardize(table), cl.structure(table)
    suggested = cl.suggest_k(cl.choose_k(z))
    for k in sorted(set(suggested) - {1, 10}):  # <<the shortlist || 候选类数>>
        labels = cl.agglomerate(z).cut(k)
        sizes = " + ".join(labels.value_counts().astype(str))
        rows[name, k] = {
            "<<sizes || 各类样品数>>": sizes,
            "<<silhouette || 轮廓系数>>": cl.silhouette(z, labels).mean(),
            "<<lowest stability || 最低稳定性>>": cl.stability(z, k).min(),
            "<<distinct || 界限分明>>": "<<yes || 是>>" if tested.k == k else "<<no || 否>>",
            "<<outliers || 离群点数>>": len(tested.outliers),
        }
evidence = pd.DataFrame.from_dict(rows, orient="index").rename_axis([None, "k"])
evidence.round(2)

# %% [markdown] tags=["en"]
# The economy in three clusters beats the wheat on both scores: a silhouette of 0.58 against 0.39,
# and a lowest stability of 0.85 against 0.74. Yet only the wheat has distinct groups. Read the
# sizes: 24 regions in one crowd, and two thin tails of four large provinces and three rich cities.
# A remote handful is cut off in the same place every time, and that is all these scores are
# rewarding. A continuum, like the noise, has no such handful.
#
# So all three cases are **a crowd with outliers**. The remote regions are a real finding, and the
# lines through the crowd are ours. They can still be a **usable division**, as sizes of clothing
# are useful although people come in every height. In education, only the split of three cities from
# the rest is stable throughout; lesson 5's four groups are best read as one crowd and its outliers.
# For spending and for the economy, four clusters are stable. That is the number that the sources
# chose, though their methods drew somewhat different borders. Three would summarize the economy as
# well, but a planner who must treat small provinces differently needs four. No index knows
# what the clusters are for.

# %% [markdown] tags=["zh"]
# 地区经济分三类时，两项评分都高于小麦：轮廓系数是 0.58 比 0.39，最低稳定性是 0.85 比 0.74。然而只有小麦才有界限分明的类。看各类的样品数就明白了：24 个地区构成主体，另有两条稀疏的尾部，即四个经济大省和三个富裕的直辖市。少数偏远的样品每次都在同一位置被分开，评分高不过是因为这一点。像噪声那样的连续分布，则没有这样偏远的样品。
#
# 可见三个案例都是**一个主体加离群点**。偏远的地区是真实的发现，主体内部的界线则是人为划定的。这仍然可以是**可用的划分**，正如身高是连续的，衣服却照样分尺码。高等教育数据中，各类都稳定的划分只有一种，即把三个直辖市与其余地区分开；第 5 课的四类，宜理解为一个主体及其离群点。消费支出和地区经济分四类都是稳定的，类数与原文一致，只是方法不同，各类的成员有所出入。地区经济分三类也是很好的概括，但规划者若要对经济规模小的省份另行施策，就需要四类。分类的目的，任何准则都无从知道。

# %% exercise="split_vote"

# %% [markdown] tags=["en"]
# ## 12. Without the course's package
#
# SciPy builds and cuts the tree, and scikit-learn has the scores. `StandardScaler` divides by $n$
# where `cl.standardize` divides by $n - 1$, which changes none of them. Neither library has the gap
# statistic, stability or the test for distinct groups.

# %% [markdown] tags=["zh"]
# ## 12. 不用课程工具包
#
# 用 SciPy 建树和截取，用 scikit-learn 计算各项评分。`StandardScaler` 求方差时除以 $n$，`cl.standardize` 除以 $n - 1$，这不影响任何一项评分。两个库都没有间隙统计量、稳定性和类的界限检验。

# %% [markdown] tags=["en", "slide"]
# ## The same scores from SciPy and scikit-learn

# %% [markdown] tags=["zh", "slide"]
# ## 用 SciPy 和 scikit-learn 得到同样的评分

# %% tags=["show"]
from scipy.cluster.hierarchy import fcluster, linkage
from sklearn import metrics
from sklearn.preprocessing import StandardScaler

kernels = cl.load("wheat_seeds")  # <<or pd.read_csv(...) || 也可以用 pd.read_csv(...) 读入>>
x = StandardScaler().fit_transform(kernels.drop(columns="variety"))
merges = linkage(x, "ward")

plain = {}
for k in (2, 3, 4):
    labels = fcluster(merges, k, "maxclust")
    plain[f"k = {k}"] = {
        "silhouette": metrics.silhouette_score(x, labels),
        "calinski_harabasz": metrics.calinski_harabasz_score(x, labels),
        "ARI": metrics.adjusted_rand_score(kernels["variety"], labels),
    }
pd.DataFrame(plain).T.round(2)

# %% exercise="pseudo_f_without_cl"

# %% [markdown] tags=["en"]
# ## Summary
#
# - Ask first what kind of table you have. Distinct groups are tight and have valleys between them;
#   a crowd with outliers can score highly without being so.
# - The criteria name a $k$ even for noise, and they are not independent votes. Expect a shortlist.
#   The gap's answer depends on its reference.
# - Cophenetic correlation judges a tree, stability judges each cluster, and the adjusted Rand index
#   compares two groupings.
# - TwoStep takes categories and chooses $k$, but an irrelevant category can take over.
# - Without distinct groups, choose a stable division that serves your purpose, and say that you
#   chose.
#
# | Call | Gives |
# |---|---|
# | `cl.structure(table)` | `.verdict`, `.k`, `.outliers`, `.evidence` |
# | `cl.choose_k(z)`, `cl.suggest_k(scores)`, `cl.plot.choose_k(scores)` | five criteria, their choices and their picture |
# | `cl.silhouette(z, labels)`, `cl.plot.silhouette(z, labels)` | each case's width |
# | `tree.cophenetic_correlation()` | how faithful a tree is |
# | `cl.stability(z, k)` | each cluster's mean Jaccard similarity |
# | `cl.adjusted_rand(a, b)` | the agreement of two groupings |
# | `cl.twostep(table, categorical=[...])` | `.k`, `.labels`, `.bic`, `.profiles` |

# %% [markdown] tags=["zh"]
# ## 小结
#
# - 先判断数据属于哪种情形。界限分明的类，类内紧凑，类间有低谷；一个主体加离群点的数据，评分也可能很高。
# - 即使是噪声，各准则也会给出一个 $k$；它们又不相互独立，所以得到的只是候选类数。间隙统计量的结果取决于参照分布。
# - 共表型相关系数评价整棵树，稳定性评价每一类，调整兰德指数比较两种分类。
# - 两步聚类能处理分类变量，也能自动选 $k$，但无关的分类变量可能左右结果。
# - 没有界限分明的类时，选一种稳定而又合乎目的的划分，并说明这是你的选择。
#
# | 调用 | 得到 |
# |---|---|
# | `cl.structure(table)` | `.verdict`、`.k`、`.outliers`、`.evidence` |
# | `cl.choose_k(z)`、`cl.suggest_k(scores)`、`cl.plot.choose_k(scores)` | 五个准则的值、各自的选择和图形 |
# | `cl.silhouette(z, labels)`、`cl.plot.silhouette(z, labels)` | 每个样品的轮廓系数 |
# | `tree.cophenetic_correlation()` | 树的忠实程度 |
# | `cl.stability(z, k)` | 每一类的平均 Jaccard 系数 |
# | `cl.adjusted_rand(a, b)` | 两种分类的一致程度 |
# | `cl.twostep(table, categorical=[...])` | `.k`、`.labels`、`.bic`、`.profiles` |

# %% [markdown] tags=["en", "slide"]
# ## Summary
#
# - Ask first whether there are distinct groups
# - Criteria give a shortlist, not a verdict
# - Drop any $k$ whose clusters dissolve on resampling
# - Choose groups you can name and use, and say why

# %% [markdown] tags=["zh", "slide"]
# ## 小结
#
# - 先问有没有界限分明的类
# - 各种准则给的是候选类数，不是定论
# - 排除重新抽样后有类瓦解的 $k$
# - 选便于命名和使用的分类，并说明理由

# %%
cl.progress()

# %% [markdown] tags=["en"] quoted="2010 4.0 63 2001 411 423 64 2015 53 62"
# ## Further reading
#
# - R. Tibshirani, G. Walther and T. Hastie, "Estimating the number of clusters in a data set via
#   the gap statistic", *Journal of the Royal Statistical Society B* 63 (2001), 411–423: the gap,
#   and a simulation that compares it with other rules.
# - U. von Luxburg, "Clustering Stability: An Overview", *Foundations and Trends in Machine
#   Learning* 2(3): the theory of choosing $k$ by stability.
# - C. Hennig, "What are the true clusters?", *Pattern Recognition Letters* 64 (2015), 53–62: why
#   the answer depends on your aim.
# - *SAS/STAT User's Guide*, "The CLUSTER Procedure: Miscellaneous Formulas": $R^2$, pseudo-$F$ and
#   pseudo-$t^2$, and why they are not tests.
#
# **Sources**. The kernels are from M. Charytanowicz, J. Niewczas, P. Kulczycki, P. Kowalski and S.
# Łukasik (2010), *Seeds*, UCI Machine Learning Repository, <https://doi.org/10.24432/C5H30K>, under
# CC BY 4.0; column and variety names were added. The regional tables are those of lessons 5 to 7.
# Some of the rules by which `cl.twostep` chooses $k$ have not been confirmed against SPSS itself.
# The noise, the skewed cloud and the farms are synthetic.
#
# Next: [9 · Your own data](09_your_own_data.ipynb), where you make all these choices for a table of
# your own.

# %% [markdown] tags=["zh"] quoted="2010 4.0 63 2001 411 423 64 2015 53 62"
# ## 延伸阅读
#
# - R. Tibshirani, G. Walther and T. Hastie, "Estimating the number of clusters in a data set via the gap statistic", *Journal of the Royal Statistical Society B* 63 (2001), 411–423：提出间隙统计量，并通过模拟与其他准则作了比较。
# - U. von Luxburg, "Clustering Stability: An Overview", *Foundations and Trends in Machine Learning* 2(3)：按稳定性选择 $k$ 的理论。
# - C. Hennig, "What are the true clusters?", *Pattern Recognition Letters* 64 (2015), 53–62：为什么答案取决于分类的目的。
# - *SAS/STAT User's Guide*, "The CLUSTER Procedure: Miscellaneous Formulas"：$R^2$、伪 $F$ 与伪 $t^2$ 统计量的定义，以及它们为什么不是检验。
#
# **资料来源**：麦粒数据出自 M. Charytanowicz、J. Niewczas、P. Kulczycki、P. Kowalski 与 S. Łukasik（2010）的 *Seeds* 数据集，UCI Machine Learning Repository，<https://doi.org/10.24432/C5H30K>，采用 CC BY 4.0 许可；列名和品种名是后加的。地区数据同第 5 至 7 课。`cl.twostep` 选择 $k$ 的部分规则尚未与 SPSS 本身核对。噪声、偏态总体和农户数据都是模拟的。
#
# 下一课：[第 9 课 · 分析你自己的数据](09_your_own_data.ipynb)，这些选择都将由你自己来做。
