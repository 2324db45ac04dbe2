# %% [markdown] tags=["slide"]
# # 6. Self-organizing maps
#
# **Can two numbers place a point among its like?**
#
# In about 75 minutes you will learn to
#
# - find clusters in data that has no labels;
# - write the rule that sorts a random lattice into a map;
# - choose a schedule, and judge the result by two errors;
# - read a map of data that has too many features to plot.

# %% [markdown]
# The classifier of [lesson 5](05_logistic_regression.ipynb) was **supervised**: every point came with its right answer. This lesson is **unsupervised**, like lessons 1 to 4: there are only the points. We will lay them out on a flat map, with similar points close together. The map is made of *nodes*, and here **weights** means the vector that each node holds, in the space of the data. A data point is also called a *sample*.

# %%
import numpy as np

from course_utils import check, datasets, figures, hint, progress, show_source
from course_utils.kernels import som

# %% [markdown] tags=["slide"]
# ## Clusters without labels
#
# How many kinds of colour are here? How much noise does it take to hide one?

# %% [markdown]
# Colours make good practice data. Each is a point with $N = 3$ features, red, green and blue from 0 to 1, and you can see all three at a glance.

# %% tags=["same"]
figures.color_samples()

# %% [markdown]
# There are four **clusters**, groups of points that lie close together. The two blues are the nearest pair, and the first to merge. You found the clusters by looking at a cube, which you could not do with 64 features. The map will get only the numbers, with no names and no hint that there are four.

# %% [markdown] tags=["slide"]
# ## A lattice of nodes
#
# A **self-organizing map** is a lattice of **nodes**: a sheet, or a chain of one row. Each node has a fixed *place*, its row and column, and *weights* $\mathbf{w}$ that learn.

# %% tags=["same"]
X = datasets.noisy_colors()
rng = np.random.default_rng(0)
weights = rng.random((4, 6, 3))  # 4 rows, 6 columns, N = 3
print(X.shape, "and the first sample is", X[0].round(2))
print("the node at row 2, column 5 is", weights[2, 5].round(2))

# %% [markdown]
# So two nodes can be close in two ways: on the lattice, in steps, or in the space of the data, in colour. With random weights the two have nothing to do with each other. Training makes them agree.

# %% [markdown] tags=["slide"]
# ### One update, in slow motion
#
# Press **Play**. Which nodes move: those that look like the sample, or those that sit near the winner?

# %% tags=["same"]
figures.one_update()

# %% [markdown]
# Likeness only chooses the winner. After that, the nodes that sit near it move, whatever their colours were. Drag the ring on the colour chart and the patch forms somewhere else. That is the whole algorithm, and you will now write its three steps.

# %% [markdown] tags=["slide"]
# ### Step 1: the best matching unit
#
# The **winner**, or **best matching unit**, is the node whose weights are nearest to the sample:
#
# $$\text{winner} = \text{the place } (r, c) \text{ with the least } \|\mathbf{x} - \mathbf{w}_{rc}\|$$

# %% tags=["same"]
offsets = np.array([[0.5, 0, 0], [0.3, -0.3, 0]])  # x - w, two nodes
print("Euclidean ", np.sqrt((offsets**2).sum(axis=1)).round(2))
print("city block", np.abs(offsets).sum(axis=1).round(2))

# %% [markdown]
# Other distances are possible, and the choice decides what "alike" means: the second node wins by Euclidean distance, and the first by city-block distance. We use the Euclidean one throughout, which `np.linalg.norm` finds along any `axis`.
#
# `argmin` and `argmax` say where the least or greatest entry of an array is. They count through a table as if it were one long row, and `np.unravel_index` turns that count back into a row and a column.

# %%
heights = np.array([[3, 1, 4], [1, 5, 9]])
print("entry", heights.argmax(), "is at", *np.unravel_index(heights.argmax(), (2, 3)))

# %% [markdown]
# **Exercise 1.** `weights` is `(rows, columns, N)` and `x` is `(N,)`. Return the winner's place as two whole numbers, `(row, column)`. There are no ties. If you are stuck, `hint` gives one more hint each time you run it.


# %%
def best_matching_unit(weights, x):
    """The (row, column) of the node nearest to x (N,), for weights (rows, columns, N)."""
    distances = np.linalg.norm(weights - x, axis=2)  # blank: one for each node, (rows, columns)
    return np.unravel_index(distances.argmin(), distances.shape)  # blank: where the least is


# %%
check(best_matching_unit)

# %%
hint("best_matching_unit")

# %% [markdown] tags=["slide"]
# ### Step 2: the neighbourhood
#
# A node $d$ steps from the winner, in a straight line **across the lattice**, gets this share of the pull:
#
# $$\Omega = \exp\left(-\frac{d^2}{2\sigma^2}\right)$$

# %% tags=["same"]
steps = np.array([0, 1, 2, 4, 8])
print("σ = 1:", som.gaussian(steps, sigma=1).round(2))
print("σ = 4:", som.gaussian(steps, sigma=4).round(2))

# %% [markdown]
# This bell is a **Gaussian** of width $\sigma$ and variance $\sigma^2$. (Here $\sigma$ is a number, and not lesson 5's sigmoid.) It is 1 at the winner, 0.61 at $\sigma$ steps and 0.14 at $2\sigma$. No weights appear in it. A node 3 rows and 4 columns from the winner has $d = 5$, whatever its colour.
#
# **Exercise 2.** `shape` is `(rows, columns)`, `winner` is `(row, column)` and `sigma` is a positive number. Return $\Omega$ for every node, as an array of that shape.


# %%
def neighborhood(shape, winner, sigma):
    """Ω for every node of a lattice of this shape, around winner = (row, column)."""
    r, c = np.indices(shape)  # each node's row and column, both (rows, columns)
    d_squared = (r - winner[0]) ** 2 + (c - winner[1]) ** 2  # blank: from the winner's place
    return np.exp(-d_squared / (2 * sigma**2))  # blank: the bell


# %%
check(neighborhood)

# %% [markdown] tags=["slide"]
# ### Step 3: the pull
#
# Every node moves part of the way to the sample. The **learning rate** $\alpha$, our step size, is the part that the winner moves.
#
# $$\mathbf{w} \leftarrow \mathbf{w} + \alpha\,\Omega\,(\mathbf{x} - \mathbf{w})$$

# %% tags=["same"]
w, x = np.array([0.2, 0.8, 0.4]), np.array([1.0, 0.0, 0.0])
for share in (0, 0.25, 1):  # α times Ω
    print(share, ((1 - share) * w + share * x).round(2))

# %% [markdown]
# The cell uses the same rule, rearranged as a blend of the old weights and the sample. So with $\alpha \le 1$ a node never overshoots. The rule is also a step of gradient descent: with the winner held fixed, the cost $\tfrac12\Omega\,\|\mathbf{x} - \mathbf{w}\|^2$ has gradient $-\Omega\,(\mathbf{x} - \mathbf{w})$.
#
# Order comes from $\Omega$. Neighbours get nearly the same pull from every sample, so they grow alike.
#
# **Exercise 3.** Put the three steps together. `weights` is `(rows, columns, N)` and `x` is `(N,)`, both of floats; `alpha` and `sigma` are numbers. Return the new weights, and leave `weights` as it was. Call your own two functions, or `som.best_matching_unit` and `som.neighborhood`, which take the same arguments.


# %%
def map_update(weights, x, alpha, sigma):
    """New weights (rows, columns, N), after the sample x (N,) has pulled on them."""
    winner = som.best_matching_unit(weights, x)  # blank: its row and column
    omega = som.neighborhood(weights.shape[:2], winner, sigma)  # blank: (rows, columns)
    return weights + alpha * omega[:, :, None] * (x - weights)  # blank: every node moves


# %%
check(map_update)

# %% [markdown]
# Now your `map_update` does the pulling. If it is right, the patch of colour matches the purple bell. Try moving only the winner, or swapping its row and column, and see what becomes of the patch.

# %%
figures.one_update(map_update=map_update)

# %%
show_source(som.best_matching_unit, som.neighborhood, som.update, after="map_update")

# %% [markdown] tags=["slide"]
# ## Training
#
# An **epoch** is one update for every sample. From epoch to epoch both $\alpha$ and $\sigma$ shrink, by **exponential decay**: the same factor each time.
#
# $$W \leftarrow W + \alpha(t)\,\Omega(t)\,(\mathbf{x} - W)$$
#
# $$\sigma(t) = \sigma_\text{start}\,e^{-kt}, \qquad \alpha(t) = \alpha_\text{start}\,e^{-k't}$$
#
# $W$ is all the weights, $k$ and $k'$ are rates, and $t$ runs from 0 in the first epoch to 1 in the last.

# %% [markdown]
# A wide neighbourhood is good for order, because it moves whole stretches of the map together. It is bad for detail, for the same reason. So we start wide and end narrow. The learning rate falls so that the nodes settle, and stop chasing the latest sample. The variance decays exponentially too, at twice the rate: $\sigma(t)^2 = \sigma_\text{start}^2\,e^{-2kt}$.
#
# **Exercise 4.** It is easier to choose where a schedule ends than to choose $k$. `start` and `end` are positive numbers, and `fraction` is $t$, a number from 0 to 1. Return the value of the exponential that is `start` at 0 and `end` at 1.


# %%
def decay(start, end, fraction):
    """The value of an exponential schedule, this fraction of the way from start to end."""
    return start * (end / start) ** fraction  # blank: equal factors in equal times


# %%
check(decay)

# %% [markdown] tags=["slide"]
# ### A map sorts itself out
#
# Press **Play**. Which comes first: where the colours go, or how pure they are?

# %% [markdown]
# Here are 50 by 50 nodes with random weights, and our 200 samples, with the four colours taking turns. Over 30 epochs $\sigma$ falls from 25 to 2, and $\alpha$ from 0.1 to 0.01. The first epoch plays slowly, because so much happens in it.

# %% tags=["same"]
figures.map_training()

# %% [markdown]
# **Global order comes first, and local detail later.** Within one epoch the noise is gone and red, green and blue have each taken a side, though all are muddy. As $\sigma$ shrinks, the regions stop pulling on each other and their colours become pure. To keep the animation, run `figures.map_training().save("map.gif")`.

# %% [markdown] tags=["slide"]
# ### The whole algorithm

# %% tags=["same"]
W = rng.random((12, 12, 3))
for t in np.linspace(0, 1, 10):
    sigma, alpha = som.decay(6, 1, t), som.decay(0.1, 0.01, t)
    for x in rng.permutation(X):
        winner = som.best_matching_unit(W, x)
        omega = som.neighborhood((12, 12), winner, sigma)
        W = som.update(W, x, alpha * omega)
print(W[[0, 0, -1, -1], [0, -1, 0, -1]].round(1))  # the corners

# %% [markdown]
# `som.update` is step 3 alone, given every node's share $\alpha\,\Omega$. The four rows printed are the corner nodes, and each has become one of the four colours. You can put your `decay` and `map_update` into this loop. `som.SelfOrganizingMap` applies the same rule faster, and like the loop it shuffles the samples in each epoch.

# %%
lattice = som.SelfOrganizingMap((50, 50), epochs=30, seed=0).fit(X)
print("weights", lattice.weights_.shape)
print("the first four samples land at", *lattice.winners(X[:4]))

# %% [markdown] tags=["slide"]
# ## Reading the map
#
# A point's **encoding** is its winner's row and column. Which colours survive being decoded?

# %% [markdown]
# To **decode**, look up that node's weights. Drag the ring over the colour chart.

# %% tags=["same"]
figures.read_the_map()

# %% [markdown]
# Colours like the samples come back almost unchanged, and similar ones land close together. Even this blue, between the two clusters, finds a good node, since the nodes on a border are pulled from both sides. White and yellow come back badly: a map describes only data like its own. At epoch 0 the decoded colours are fair, but a small change of colour throws the winner across the lattice. Add `best_matching_unit=best_matching_unit` to the call to place the ring with your function.

# %% [markdown] tags=["slide"]
# ## Is it a good map?
#
# **Quantization error** measures fit: the mean distance from a point to its winner's weights.
#
# $$\frac{1}{P}\sum_{p=1}^{P} \|\mathbf{x}_p - \mathbf{w}_{\text{winner of } p}\|$$
#
# **Topographic error** measures order: the share of points whose best and second-best nodes do not touch on the lattice, even at a corner.

# %% [markdown]
# **Exercise 5.** `weights` is `(rows, columns, N)` and `X` is `(P, N)`. Return the quantization error, one number. A loop over the points is fine.


# %%
def quantization_error(weights, X):
    """The mean distance from the points X (P, N) to their winners' weights."""
    misses = [np.linalg.norm(weights - x, axis=2).min() for x in X]  # blank: P distances
    return np.mean(misses)  # blank: one number


# %%
check(quantization_error)

# %% [markdown] tags=["slide"]
# ### Does training improve the fit?
#
# **Predict.** Suppose that the samples are very noisy. Which has the lower quantization error: 2,500 random nodes, or the same nodes after training?
#
# <details><summary>Answer</summary>
#
# The random ones. So many fill the colour cube that one is near any sample. Training ties each node to its neighbours, which costs some fit and buys order.
#
# </details>

# %% [markdown] tags=["slide"]
# ### Judge by both errors

# %% tags=["same"]
noisy = datasets.noisy_colors(noise=0.3)
for epochs in (0, 30):
    trial = som.SelfOrganizingMap((50, 50), epochs).fit(noisy)
    fit = trial.quantization_error(noisy)
    order = trial.topographic_error(noisy)
    print(f"epoch {epochs:2}: quantization {fit:.3f}, topographic {order:.2f}")

# %% [markdown]
# Quantization error alone would choose the untrained map, which is no map at all. It never looks at places: shuffle the nodes of any map and it stays the same. Topographic error alone would be content with a smooth blur that is far from every sample. On our cleaner samples training does lower both, as the next figure shows.

# %% [markdown] tags=["slide"]
# ## Changing the schedule
#
# **Predict.** $\sigma$ ends at 2 anyway. What do you get if it starts at 3, and not at 25?
#
# <details><summary>Answer</summary>
#
# Islands. Each sample finds a lucky node somewhere in the noise and colours a patch round it. No pull reaches far enough to gather the patches, or to touch the nodes between them.
#
# </details>

# %% [markdown] tags=["slide"]
# ### Train it again
#
# How wide must $\sigma$ start to give four smooth regions? What does the seed change?

# %% tags=["same"]
figures.map_schedule()

# %% [markdown]
# Starting at 3 fits the samples well, with a quantization error of 0.009, but leaves islands and a topographic error of 0.12. Starting at 25 gives 0.013 and 0.00. Now end at 25 as well: with no decay, the map stays a blur. Put the end back to 2, and try the learning rates. One that stays at 0.001 is too weak to finish. One that stays at 0.9 fits the samples closely, but keeps chasing the latest, so its topographic error never settles.
#
# Change the seed, and the regions change places. **Which colour lands where is chance**, so rows and columns mean nothing by themselves. Only nearness does.

# %% [markdown] tags=["slide"]
# ## The map in the space of the data
#
# With two features, each node can be drawn at its weights. How does a chain cover a square?

# %% [markdown]
# So far you have seen each node at its place on the lattice. This is the other view, with lines joining lattice neighbours. Press **Play**, then try **Tangled** and **Twisted**.

# %% tags=["same"]
figures.map_unfolding()

# %% [markdown]
# The chain winds to and fro. It has fewer dimensions than the data, so some close points must land far apart on it, and the same happens to a sheet among many features. The sheet spreads like a net, and when you choose the ring as the data it leaves a few nodes stranded in the hole. Unlike the plane of PCA in lesson 4, a map can bend.
#
# The **twisted** sheet is in good order on each side, with one side turned over. Its topographic error is only 0.03, and a narrow neighbourhood cannot undo the twist. Raise the starting $\sigma$ until it does.

# %% [markdown] tags=["slide"]
# ## Finding the borders
#
# The **U-matrix** holds each node's mean distance, in weights, to the nodes beside it. Where is it large?

# %% [markdown]
# Weights can be shown as colours only when there are three of them. A distance is one number for any $N$, so it can always be drawn.

# %% tags=["same"]
figures.map_borders()

# %% [markdown]
# Nodes crowd together where the data is dense, so clusters are dark valleys. The lattice stretches across the gaps between them, which makes bright ridges. The ridge between the two blues is the faintest, since they are the most alike.

# %% [markdown] tags=["slide"]
# ### A mean, and not a sum
#
# An evenly spaced lattice has no clusters, so its U-matrix should be flat.

# %% tags=["same"]
even = np.dstack(np.indices((3, 3)))  # weights equal to places
neighbours = np.array([[2, 3, 2], [3, 4, 3], [2, 3, 2]])
print("mean", *som.u_matrix(even))
print("sum ", *som.u_matrix(even) * neighbours)

# %% [markdown]
# Nodes on the edge have fewer neighbours. A sum is lower there, and makes the edge of any map look like a cluster.
#
# **Exercise 6.** `weights` is `(rows, columns, N)`, with at least two nodes. Return the U-matrix, `(rows, columns)`: each node's mean Euclidean distance to the nodes directly above, below, left and right of it, where those exist. Afterwards, `figures.map_borders(u_matrix=u_matrix)` draws with your function.


# %%
def u_matrix(weights):
    """Each node's mean distance to the up to four nodes beside it, (rows, columns)."""
    rows, columns, _ = weights.shape
    U = np.zeros((rows, columns))
    places = set(np.ndindex(rows, columns))  # every (row, column) pair
    for r, c in places:
        beside = [(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)]  # blank: four (row, column) pairs
        real = [p for p in beside if p in places]  # blank: those that are on the lattice
        gaps = [np.linalg.norm(weights[p] - weights[r, c]) for p in real]  # blank: their distances
        height = np.mean(gaps)  # blank: one number for this node
        U[r, c] = height
    return U


# %%
check(u_matrix)

# %%
show_source(som.u_matrix, after="u_matrix")

# %% [markdown] tags=["slide"]
# ## The batch rule
#
# A node is at rest when the pulls of all the samples cancel:
#
# $$\sum_{p} \Omega_p\,(\mathbf{x}_p - \mathbf{w}) = \mathbf{0} \quad\Longrightarrow\quad \mathbf{w} = \frac{\sum_p \Omega_p\,\mathbf{x}_p}{\sum_p \Omega_p}$$
#
# $\Omega_p$ is this node's share from the winner of sample $p$. The **batch rule** finds all the winners, moves every node straight to that weighted mean, and repeats with a smaller $\sigma$.

# %% [markdown] tags=["slide"]
# ### One batch epoch in NumPy

# %% tags=["same"]
winners = som.winners(W, X)
omegas = np.dstack([som.neighborhood((12, 12), p, 1) for p in winners])
means = omegas @ X / omegas.sum(axis=2, keepdims=True)
print(omegas.shape, "@", X.shape, "gives", means.shape)
print(means[[0, 0, -1, -1], [0, -1, 0, -1]].round(1))  # the corners

# %% [markdown]
# `np.dstack` piles up one Ω for each of the 200 samples, along a third axis, and `@` sums over that axis. `W` is the small map that we trained one sample at a time, by the **online** rule. Its corners stay as they were: both rules come to rest in the same way. The batch rule needs no learning rate, does not depend on the order of the samples, and is much faster. Ask for it with `method="batch"`. As $\sigma$ goes to 0, each node becomes the mean of the points that it wins, which is the clustering method called k-means.

# %% [markdown] tags=["slide"]
# ## Four dimensions on a flat map
#
# **Predict.** Penguins have three lengths in millimetres and a mass in grams. If the map gets those numbers as they are, what does it sort the birds by?
#
# <details><summary>Answer</summary>
#
# Mass, and little else. Birds differ by hundreds of grams and by tens of millimetres at most, and a distance adds the numbers with no regard to their units.
#
# </details>

# %% [markdown] tags=["slide"]
# ### Standardise mixed units

# %% tags=["same"]
penguins = datasets.penguins()
variances = penguins.X.var(axis=0)
for n, name in enumerate(penguins.feature_names):
    print(f"{name:18}{variances[n] / variances.sum():8.2%} of the variance")

# %% [markdown] tags=["same"]
# `standardize=True` gives every feature a variance of 1 before distances are measured.

# %% [markdown] tags=["slide"]
# ### A map of penguins
#
# The map never sees the species. Does it find them? And with **standardise** off?

# %% [markdown]
# This map learns by the batch rule, starting from nodes spread along the first two principal directions (`init="pca"`). Each small picture shows one feature's weight at every node, and is called a **component plane**.

# %% tags=["same"]
figures.table_map()

# %% [markdown]
# A bright ridge cuts off the Gentoos, and the planes say why: they are heavy, with long flippers and shallow bills. A fainter ridge runs part of the way between Adelies and Chinstraps, which differ mostly in bill length. The planes of flipper length and mass look alike, so those two features rise together. Without standardising, the Adelies and Chinstraps mix, because they weigh about the same.

# %% [markdown]
# ## Your own data
#
# Any table with one row per thing and some columns of numbers will do, as CSV, TSV or xlsx. Upload one with the button, or put its path in the cell.

# %%
own = figures.OwnFile(datasets.path("penguins.csv"))
own

# %% [markdown]
# Set `label` to the column that should colour the dots, or to `None` if there is none. Read the report before you trust the map: it says which rows and columns were used.

# %%
table = datasets.load_table(own.path, label="species")

# %%
figures.table_map(table)

# %% [markdown]
# Look for ridges first, then use the planes to say what differs across them. Every column of numbers gets an equal say, whether or not it deserves one. For the penguins, the year of the survey has joined the four measurements, and it splits each species by when the birds were caught. A cluster is a fact about the features that you chose: to choose, give `load_table` a list of names as `columns=`.

# %% [markdown] tags=["slide"]
# ## Summary
#
# - A map encodes a point as the place of its nearest node.
# - Each sample pulls the winner and its **lattice** neighbours: $\mathbf{w} \leftarrow \mathbf{w} + \alpha\,\Omega\,(\mathbf{x} - \mathbf{w})$.
# - A wide $\sigma$ makes global order, then a narrow one adds detail.
# - Judge a map by quantization and topographic error together.
# - The U-matrix shows the clusters, and component planes say how they differ.

# %%
progress(6)

# %% [markdown]
# You now have three ways to describe a point with few numbers: a fixed basis, a learned basis and a map. You also have a classifier, to test what survives. The last lesson tries them all on handwriting.
#
# Next: [7. Handwritten digits](07_digits.ipynb).
