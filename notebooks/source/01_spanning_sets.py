# %% [markdown] tags=["slide"]
# # 1. Spanning sets
#
# **Which vectors can describe every point?**
#
# In about 75 minutes you will learn to
#
# - centre a data set, and undo it;
# - tell whether vectors span a space, and whether any of them is spare;
# - find the weights that build a point, by solving and by descent;
# - say why an orthonormal basis makes that almost free.

# %% [markdown]
# On the [start page](00_start_here.ipynb), a few numbers stood in for a row of a photo. Each number said how much of one flat step to use. This lesson swaps the steps for any vectors you like, and asks when the numbers lose nothing. Here **weights** means those numbers: the encoding of a point.

# %%
import numpy as np

from course_utils import check, datasets, figures, hint, progress, show_source
from course_utils.kernels import bases

# %% [markdown] tags=["slide"]
# ## Data as dots and as arrows
#
# A point is a list of $N$ numbers. Which picture of it helps you to add two points?

# %% [markdown]
# Much data comes with no labels: measurements, and no right answer to predict. What can be learned then is a better way to **represent** it, one that is shorter or shows its structure. We work in the plane, $N = 2$, where everything can be drawn. The formulas hold for any $N$.

# %% tags=["same"]
figures.dots_and_arrows()

# %% [markdown]
# Dots show the shape of a data set. Arrows show arithmetic: stretch one to multiply it, and lay two tip to tail to add them. So we draw data as dots, and the vectors that we build it from as arrows.

# %% [markdown] tags=["slide"]
# ## Centring
#
# Subtract the mean from every point. What changes, and what does not?

# %% [markdown]
# Arrows start at the origin, and real data is often far from it. Seen from there, all the points lie in much the same direction, and what they share hides how they differ. Press **Play** and watch the numbers in the caption.

# %% tags=["same"]
figures.subtract_the_mean()

# %% [markdown]
# The mean goes to the origin, and the standard deviations stay at 1.46 and 1.51.

# %% [markdown] tags=["slide"]
# ### Centring moves the data and does not rescale it
#
# $$\boldsymbol{\mu} = \frac{1}{P}\sum_{p=1}^{P} \mathbf{x}_p, \qquad \text{centred point} = \mathbf{x}_p - \boldsymbol{\mu}$$
#
# Adding $\boldsymbol{\mu}$ undoes it. Here is one feature, the masses of 342 penguins. Their **spread** is the standard deviation.

# %% tags=["same"]
mass = datasets.penguins().X[:, 3]
centred = mass - mass.mean()
print(f"mean {mass.mean():.0f} g, spread {mass.std():.0f} g")
print(f"spread once centred {centred.std():.0f} g")
print("undone:", np.allclose(centred + mass.mean(), mass))

# %% [markdown]
# **Exercise 1.** Centre every feature at once. `X` has shape `(P, N)`, one point per row. Return the centred points, `(P, N)`, and then the mean point, `(N,)`. Leave `X` as it was.


# %%
def center(X):
    """The centred points (P, N) and the mean point (N,)."""
    mean = X.mean(axis=0)  # blank: one number for each feature
    centred = X - mean  # blank: the same shape as X
    return centred, mean


# %%
check(center)

# %% [markdown]
# If you are stuck on any exercise, `hint` gives one more hint each time you run it. To watch your own function move the cloud, change the figure's cell above to `figures.subtract_the_mean(center=center)`.

# %%
hint("center")

# %% [markdown] tags=["slide"]
# ## Linear combinations
#
# Take $K$ vectors, scale each by a **weight**, and add:
#
# $$w_1\mathbf{c}_1 + w_2\mathbf{c}_2 + \dots + w_K\mathbf{c}_K = C\mathbf{w}$$
#
# The vectors are the **columns** of the $N \times K$ matrix $C$.

# %% tags=["same"]
c1, c2 = np.array([2, 1]), np.array([1, 2])
C = np.array([[2, 1], [1, 2]])
w = np.array([3, -1])
print(w[0] * c1 + w[1] * c2, C @ w)

# %% [markdown]
# The sum is a **linear combination**, and `C @ w` computes it in one go. Going from weights to a point is **decoding**. We call the vectors a **spanning set**, however much or little of the space they turn out to reach.
#
# This `C` is symmetric, so mixing up its rows and columns would go unnoticed. The checks use lopsided matrices, and so should your own tests.
#
# **Exercise 2.** `vectors` is a list of $K$ arrays, each of shape `(N,)`. Return the matrix $C$, of shape `(N, K)`.


# %%
def spanning_matrix(vectors):
    """The (N, K) matrix made from a list of K vectors of length N."""
    return np.column_stack(vectors)  # blank: one vector per column


# %%
check(spanning_matrix)

# %% [markdown]
# **Exercise 3.** Decode many points at once. `C` is `(N, K)`, and `W` is `(P, K)`, with one point's weights in each row. Return the points as rows, `(P, N)`.


# %%
def decode(C, W):
    """The (P, N) points built from C (N, K) by the rows of W (P, K)."""
    return W @ C.T  # blank: row p combines the vectors with the weights W[p]


# %%
check(decode)

# %% [markdown] tags=["slide"]
# ## What can two vectors reach?
#
# Drag $\mathbf{c}_1$ and $\mathbf{c}_2$. Can you stop their combinations from covering an area?

# %% [markdown]
# Each purple diamond on the right is a random pair of weights. Each green square on the left is the point that one pair decodes to.

# %% tags=["same"]
figures.random_combinations()

# %% [markdown]
# Almost any two vectors spread the points over a parallelogram, which larger weights would grow to cover the plane. But put both vectors on one line through the origin and every combination falls onto it: the second vector offers nothing that the first did not. With `figures.random_combinations(decode=decode)`, your own function places the points.

# %% [markdown] tags=["slide"]
# ### Span, independence, basis
#
# The **span** of some vectors is the set of all their combinations. Its dimension, 1 for a line and 2 for a plane, is the **rank** of $C$.
#
# The vectors are **independent** if none is a combination of the others. Put another way, $C\mathbf{w} = \mathbf{0}$ only when $\mathbf{w} = \mathbf{0}$.
#
# A **basis** is an independent set that spans the whole space.

# %% [markdown] tags=["slide"]
# ### Three directions
#
# **Predict.** No two of $\mathbf{e}_1 = (1, 0)$, $\mathbf{e}_2 = (0, 1)$ and $(1, 1)$ are parallel. Are the three independent?
#
# <details><summary>Answer</summary>
#
# No: the third is $\mathbf{e}_1 + \mathbf{e}_2$. Independence belongs to the whole set, and testing pairs cannot settle it.
#
# </details>

# %% [markdown] tags=["slide"]
# ### A spare vector gives a choice of weights

# %% tags=["same"]
three = np.array([[1, 0, 1], [0, 1, 1]])
print("rank", bases.rank(three))
print(three @ [2, 3, 0], three @ [0, 1, 2], three @ [-8, -7, 10])

# %% [markdown] tags=["same"]
# **Spanning** (rank $N$): every point has at least one set of weights.
#
# **Independence** (rank $K$): no point has more than one.

# %% [markdown]
# `bases` is the course's own module for these lessons, and you may call it. These three vectors span only two dimensions, and three different sets of weights all build $(2, 3)$. That cannot happen with independent vectors: if $C\mathbf{w} = C\mathbf{v}$ then $C(\mathbf{w} - \mathbf{v}) = \mathbf{0}$, so $\mathbf{w} = \mathbf{v}$. A basis has both properties, so it has $K = N$ vectors, and gives every point exactly one set of weights.
#
# **Exercise 4.** Return `True` if the columns of `C`, of shape `(N, K)`, are independent, and `False` if not. $K$ may be smaller or larger than $N$. Vectors that are dependent but for rounding error count as dependent.


# %%
def is_independent(C):
    """Whether the K columns of C (N, K) are independent."""
    return bases.rank(C) == C.shape[1]  # blank: does every vector add a dimension?


# %%
check(is_independent)

# %% [markdown] tags=["slide"]
# ## Finding the weights
#
# **Predict.** Two vectors reach a target that lies off to one side. You turn one until it is almost parallel to the other. What happens to the weights?
#
# <details><summary>Answer</summary>
#
# They grow without limit. Each vector now moves only a little sideways, so it takes a long way out along one and a long way back along the other.
#
# </details>

# %% [markdown] tags=["slide"]
# ### Hit the target
#
# Steer $w_1$ and $w_2$ until $C\mathbf{w}$ is on the target. Then drag $\mathbf{c}_2$ towards $\mathbf{c}_1$.

# %% [markdown]
# One step along the slanted orange grid changes one weight by 1. The target can be dragged too.

# %% tags=["same"]
figures.hit_the_target()

# %% [markdown]
# At first the answer is $(-2, 1)$. With **Nearly parallel** the same target needs $(-9, 15)$, and a nudge to the target changes the weights a great deal. With **Parallel** there is no answer, unless the target is on the line, and then there are infinitely many.

# %% [markdown] tags=["slide"]
# ### Every point has an encoding
#
# Keep $\mathbf{c}_1 = (2, 1)$ and $\mathbf{c}_2 = (1, 2)$. What shape do the weights of a square grid make?

# %% [markdown]
# The weights that build a point are its **encoding**. They are a point too, in a space with one axis for each spanning vector. Press **Play** to visit each point in both spaces.

# %% tags=["same"]
figures.walk_the_grid()

# %% [markdown]
# The square becomes a diamond, with its lines still straight and evenly spaced. The corner $(2, 2)$ lies the way that both vectors lean, and needs only $(0.67, 0.67)$. The corner $(2, -2)$ is just as far out, but lies across them, and needs $(2, -2)$.

# %% [markdown] tags=["slide"]
# ### Encoding over a basis
#
# For a basis, $C$ is square, and $C\mathbf{w} = \mathbf{x}$ is $N$ equations in $N$ unknowns.

# %% tags=["same"]
w = np.linalg.solve(C, [-2, 1])
print("encoded", w.round(2))
print("decoded", (C @ w).round(2))

# %% [markdown]
# `np.linalg.solve(A, b)` solves $A\mathbf{w} = \mathbf{b}$, and these are the weights that the figure started on. It needs a square matrix with independent columns; we will soon want a way that asks for less.

# %% [markdown] tags=["slide"]
# ### A new feature space
#
# Fifty centred points, and their encodings. Which vectors leave the cloud unchanged?

# %% tags=["same"]
figures.encode_a_cloud()

# %% [markdown]
# Only the **standard basis** does: $\mathbf{e}_1 = (1, 0)$ and $\mathbf{e}_2 = (0, 1)$, whose weights are the coordinates themselves. Any other basis gives the same data new features, so the weight space is also called a **feature space**. This cloud leans the same way as $(2, 1)$ and $(1, 2)$, and over them its slant all but disappears. Shorter vectors need larger weights.

# %% [markdown] tags=["slide"]
# ## Encoding as least squares
#
# Score any weights by their squared miss, the **least-squares cost** of the point:
#
# $$J(\mathbf{w}) = \|C\mathbf{w} - \mathbf{x}\|^2$$
#
# For a data set, take the mean. Each $\mathbf{w}_p$ appears in one term only, so every point can be encoded by itself:
#
# $$\frac{1}{P}\sum_{p=1}^{P} \|C\mathbf{w}_p - \mathbf{x}_p\|^2$$

# %% [markdown]
# A computer cannot steer by eye, and the cost gives it a number to make small. The cost is zero for a hit, and it still picks out the closest miss when no hit is possible. The mean splits because $C$ is fixed: changing one point's weights cannot help or harm another point.
#
# To find the lowest cost, multiply out the square. A squared length is a vector's dot product with itself, $\mathbf{v}^\top\mathbf{v}$, and the transpose of $C\mathbf{w}$ is $\mathbf{w}^\top C^\top$, so
#
# $$J(\mathbf{w}) = \mathbf{w}^\top C^\top C\,\mathbf{w} - 2\,\mathbf{w}^\top C^\top\mathbf{x} + \mathbf{x}^\top\mathbf{x}.$$
#
# This is the many-weight form of the parabola $aw^2 - 2bw + c$, whose slope is $2aw - 2b$. Like that parabola it never curves downwards, so wherever it is flat it is at its lowest.

# %% [markdown] tags=["slide"]
# ### The normal equations
#
# The gradient lists the slope of the cost along each weight:
#
# $$\nabla J(\mathbf{w}) = 2\,C^\top C\,\mathbf{w} - 2\,C^\top\mathbf{x}$$
#
# At the lowest cost it is zero:
#
# $$C^\top C\,\mathbf{w} = C^\top\mathbf{x}$$
#
# These are $K$ equations in $K$ unknowns. They have exactly one solution if the vectors are independent.

# %% [markdown] tags=["slide"]
# ### Solving them by hand
#
# For our vectors $(2, 1)$ and $(1, 2)$, and $\mathbf{x} = (3, 3)$, they read $5w_1 + 4w_2 = 9$ and $4w_1 + 5w_2 = 9$, so $\mathbf{w} = (1, 1)$.

# %% tags=["same"]
x = np.array([3, 3])
w = np.array([1, 1])
print("cost    ", np.sum((C @ w - x) ** 2))
print("gradient", 2 * C.T @ (C @ w - x))

# %% [markdown]
# Each coefficient is a dot product: $\mathbf{c}_1^\top\mathbf{c}_1 = 5$, $\mathbf{c}_1^\top\mathbf{c}_2 = 4$ and $\mathbf{c}_1^\top\mathbf{x} = 9$. Put other weights in the cell, and neither the cost nor the gradient is zero.
#
# **Exercise 5.** Encode one point. `C` is `(N, K)` with independent columns, and $K$ may be less than $N$. `x` is `(N,)`. Return the weights of least cost, `(K,)`.


# %%
def encode(C, x):
    """The (K,) weights that bring C @ w closest to x, for C (N, K) and x (N,)."""
    A = C.T @ C  # blank: the matrix of the normal equations, (K, K)
    b = C.T @ x  # blank: their right-hand side, (K,)
    return np.linalg.solve(A, b)  # blank: their solution


# %%
check(encode)

# %% [markdown]
# Now your `encode` finds the weights of the grid. If it is right, the green arrow ends on each blue dot in turn. Try returning only the right-hand side, and see where the arrow goes.

# %%
figures.walk_the_grid(encode=encode)

# %% [markdown] tags=["slide"]
# ### Where the normal equations fail
#
# These two vectors are independent, but only just.

# %% tags=["same"]
thin = np.array([[1, 1], [1e-8, 0], [0, 1e-8]])
print("rank of C:  ", bases.rank(thin))
print("rank of CᵀC:", bases.rank(thin.T @ thin))
print("bases.encode finds", bases.encode(thin, thin @ [2, -3]).round(4))

# %% [markdown] tags=["same"]
# Forming $C^\top C$ squares the **condition number**, the factor by which errors can grow.

# %% [markdown]
# The condition number is the most that $C$ stretches any direction, divided by the least. Here it is about $10^8$, which the 16 digits of a float can absorb. Its square they cannot: the diagonal of $C^\top C$ should be $1 + 10^{-16}$, which rounds to 1, and the two columns become identical.
#
# So the course's `bases.encode` never forms $C^\top C$. Like `np.linalg.lstsq`, it works on $C$ itself, and it recovers the weights $(2, -3)$. For dependent vectors it returns the shortest of the many best weights.

# %%
show_source(bases.encode, after="encode")

# %% [markdown] tags=["slide"]
# ## Walking downhill
#
# **Coordinate descent** makes one weight at a time as good as it can be. With the **residual** $\mathbf{r} = \mathbf{x} - C\mathbf{w}$, which is what is still missing,
#
# $$w_k \leftarrow w_k + \frac{\mathbf{c}_k^\top\mathbf{r}}{\mathbf{c}_k^\top\mathbf{c}_k}$$
#
# **Gradient descent** moves them all at once, with a step size $\alpha$:
#
# $$\mathbf{w} \leftarrow \mathbf{w} - \alpha\,\nabla J(\mathbf{w})$$

# %% [markdown]
# Both improve a guess again and again, which pays when $K$ is huge or, as in lesson 5, when no formula gives the answer. The first rule comes from a parabola. Adding $d$ to $w_k$ makes the cost $\|d\,\mathbf{c}_k - \mathbf{r}\|^2$, whose slope $2d\,\mathbf{c}_k^\top\mathbf{c}_k - 2\,\mathbf{c}_k^\top\mathbf{r}$ is zero when $d$ is the fraction above.
#
# In the figure, each red contour joins weights of equal cost. The point is always $\mathbf{c}_1 + \mathbf{c}_2$, so the lowest cost stays at $(1, 1)$. You can drag the start.

# %% [markdown] tags=["slide"]
# ### Across the contours
#
# At which angle between the vectors does the walk end soonest?

# %% tags=["same"]
figures.descend_the_cost()

# %% [markdown]
# At 37°, the angle between $(2, 1)$ and $(1, 2)$, each step of coordinate descent partly spoils the one before, and the cost takes 16 steps to fall under 0.01. At 10° the valley is so narrow that 30 steps are not enough. At 90° the weights do not interfere, and one step for each finishes the job.

# %% [markdown] tags=["slide"]
# ### Gradient descent in NumPy

# %% tags=["same"]
w = np.array([-1.8, 3.0])
for _ in range(100):
    gradient = 2 * C.T @ (C @ w - x)
    w = w - 0.05 * gradient
print(w.round(3))

# %% [markdown]
# It arrives at the weights that we found by hand. Raise the step size from 0.05 to 0.12, and each step overshoots by more than the last.
#
# **Exercise 6.** Take one step of coordinate descent. `C` is `(N, K)` with no zero column, `x` is `(N,)`, `w` is `(K,)`, and `k` counts from 0. Return new weights, `(K,)`, in which only entry `k` has changed. Leave `w` as it was.


# %%
def coordinate_step(C, x, w, k):
    """A copy of w in which weight k is the best it can be, given the others."""
    c = C[:, k]  # blank: spanning vector k, (N,)
    r = x - C @ w  # blank: the residual, (N,)
    change = (c @ r) / (c @ c)  # blank: how far weight k should move
    new = w.astype(float)  # a copy
    new[k] += change
    return new


# %%
check(coordinate_step)

# %% [markdown] tags=["slide"]
# ## Orthonormal bases
#
# Vectors are **orthogonal** if every two are perpendicular, and **orthonormal** if each also has length 1. The entries of $C^\top C$ are their dot products, so orthonormal means
#
# $$C^\top C = I.$$
#
# The **identity** $I$ has ones on its diagonal and zeros elsewhere, and $I\mathbf{w} = \mathbf{w}$. So the normal equations are already solved:
#
# $$\mathbf{w} = C^\top\mathbf{x}$$

# %% [markdown]
# That is why the right angle was so quick. Each weight is one dot product, $w_k = \mathbf{c}_k^\top\mathbf{x}$, found with no regard to the other vectors. The standard basis is orthonormal, and so is any turned copy of it.

# %% [markdown] tags=["slide"]
# ### Is perpendicular enough?
#
# **Predict.** You double the length of $\mathbf{c}_2$ in an orthonormal basis, and still use $\mathbf{w} = C^\top\mathbf{x}$. How wrong is $w_2$?
#
# <details><summary>Answer</summary>
#
# Four times too large. The true weight halves, while the dot product doubles. For vectors that are only orthogonal, $w_k = \mathbf{c}_k^\top\mathbf{x} \,/\, \mathbf{c}_k^\top\mathbf{c}_k$.
#
# </details>

# %% [markdown] tags=["slide"]
# ### Turn the basis
#
# What happens to the grid of weights as the basis turns? And when you stretch $\mathbf{c}_2$?

# %% [markdown]
# This is the same walk as before, with the weights found by dot products alone. Press **Standard basis** and move through the points, then press **Play** to turn the basis.

# %% tags=["same"]
figures.turn_the_basis()

# %% [markdown]
# The grid of weights turns the opposite way and stays square: an orthonormal basis keeps every length and angle. Once $\mathbf{c}_2$ has any length but 1, the shortcut scales $w_2$ wrongly, and $C\mathbf{w}$ misses every point that needs $\mathbf{c}_2$.

# %% [markdown] tags=["slide"]
# ### There and back
#
# With $N$ orthonormal vectors, decoding the encoding returns the point: $CC^\top\mathbf{x} = \mathbf{x}$. With our slanted pair it does not.

# %% tags=["same"]
Q = np.array([[0.6, -0.8], [0.8, 0.6]])
print("orthonormal:", np.allclose(Q.T @ Q, np.eye(2)))
print("QQᵀx =", (Q @ Q.T @ x).round(6))
print("CCᵀx =", C @ C.T @ x)

# %% [markdown]
# The point $(3, 3)$ comes back from `Q` as it was, and from `C` as $(27, 27)$. The reason is short: a basis builds every point, so $\mathbf{x} = C\mathbf{w}$, and for an orthonormal one $\mathbf{w} = C^\top\mathbf{x}$. It takes all $N$ vectors: with fewer, $C^\top C = I$ still holds, but only points in their span come back.

# %% [markdown] tags=["slide"]
# ### How much cheaper?
#
# | to encode one point | multiplications | at $N = 64$ |
# |:--|:--|--:|
# | normal equations: form $C^\top C$, solve | about $N^3 + N^3/3$ | 350,000 |
# | orthonormal basis: $C^\top\mathbf{x}$ | $N^2$ | 4,096 |
#
# That is about 85 times fewer, and rounding errors are not magnified.

# %% [markdown]
# Forming $C^\top C$ takes the $N^3$, and solving takes the $N^3/3$. Most of that work depends only on $C$, so the gap narrows when many points share one basis. In lesson 3, $N = 64$ is a block of 8 by 8 pixels.
#
# **Exercise 7.** Encode a whole data set, with no solving. `C` is `(N, K)` with orthonormal columns, and `X` is `(P, N)`, one point per row. Return the weights as rows, `(P, K)`. Afterwards, `figures.turn_the_basis(encode_orthonormal=encode_orthonormal)` draws with your function.


# %%
def encode_orthonormal(C, X):
    """The (P, K) weights of the rows of X (P, N), over orthonormal C (N, K)."""
    return X @ C  # blank: each point's dot product with each vector


# %%
check(encode_orthonormal)

# %%
show_source(bases.encode_orthonormal, after="encode_orthonormal")

# %% [markdown] tags=["slide"]
# ## Summary
#
# - Centring slides the data to the origin; adding the mean undoes it.
# - $C\mathbf{w}$ decodes. Rank $N$ reaches every point, and independence makes its weights unique.
# - The encoding has the least cost, and solves $C^\top C\,\mathbf{w} = C^\top\mathbf{x}$.
# - Nearly parallel vectors mean huge weights and slow descent.
# - Over orthonormal vectors, $\mathbf{w} = C^\top\mathbf{x}$.

# %%
progress(1)

# %% [markdown]
# A basis loses nothing, and it saves nothing: $N$ numbers go in and $N$ weights come out. To describe a point with fewer numbers you need fewer vectors, and then most targets are out of reach. What is the best you can do?
#
# Next: [2. Projections](02_projections.ipynb).
