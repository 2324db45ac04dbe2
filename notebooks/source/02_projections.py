# %% [markdown] tags=["slide"]
# # 2. Projections
#
# **What is the best you can do with too few vectors?**
#
# In about 70 minutes you will learn to
#
# - find the closest point in a line or a plane, and say why it is closest;
# - encode $N$ numbers as $K < N$, decode them, and measure what was lost;
# - make any basis orthonormal, so that encoding is one product.

# %% [markdown]
# In [lesson 1](01_spanning_sets.ipynb) the vectors spanned the whole space. A point's $N$ numbers became $N$ weights, and nothing was lost. Nothing was saved, either. Now we keep only $K < N$ vectors, so an encoding is shorter than its point, and most points can no longer be reached.
#
# "Weights" here means what it meant there: the numbers $\mathbf{w}$ that encode one point.

# %%
import numpy as np

from course_utils import check, datasets, figures, hint, progress, show_source
from course_utils.kernels import bases

# %% [markdown] tags=["slide"]
# ## One vector
#
# One vector $\mathbf{c}$ spans a line, and $\mathbf{x}$ is not on it. Which $w$ brings $w\mathbf{c}$ closest?

# %% [markdown]
# The red segment is the **residual** $\mathbf{r} = \mathbf{x} - w\mathbf{c}$: the part of $\mathbf{x}$ that $w\mathbf{c}$ misses. Drag the green square until the error is as low as it goes, and look at the angle between the residual and the line. Then move $\mathbf{x}$ and do it again.

# %% tags=["same"]
figures.closest_on_line()

# %% [markdown]
# Wherever $\mathbf{x}$ is, the bottom of the parabola comes just as the residual meets the line at a right angle.

# %% [markdown] tags=["slide"]
# ### Closest means perpendicular
#
# The squared error is a parabola in $w$:
#
# $$\|\mathbf{x} - w\mathbf{c}\|^2 = \mathbf{x}^\top\mathbf{x} - 2w\,\mathbf{c}^\top\mathbf{x} + w^2\,\mathbf{c}^\top\mathbf{c}$$
#
# Its slope is $-2\,\mathbf{c}^\top(\mathbf{x} - w\mathbf{c}) = -2\,\mathbf{c}^\top\mathbf{r}$. So "the slope is zero" and "$\mathbf{r}$ is perpendicular to $\mathbf{c}$" are one equation, solved by
#
# $$w = \frac{\mathbf{c}^\top\mathbf{x}}{\mathbf{c}^\top\mathbf{c}}$$
#
# The closest point, $w\mathbf{c}$, is the **projection** of $\mathbf{x}$ onto the line.

# %% [markdown] tags=["slide"]
# ### The line, in NumPy

# %% tags=["same"]
c = np.array([2.0, 1.0])
x = np.array([2.0, 3.0])

w = (c @ x) / (c @ c)
print("weight:    ", w)
print("projection:", w * c)

# %% [markdown]
# Two numbers, $(2, 3)$, became one, $1.4$. Decoding it gives $(2.8, 1.4)$, which is as near as this line comes.
#
# **Exercise 1.** With several vectors in the columns of $C$, weights $\mathbf{w}$ decode to $C\mathbf{w}$. Write `residual(C, w, x)`: the vector from that decoded point to `x`. `C` is `(N, K)`, `w` is `(K,)` and need not be the best weights, and `x` and the result are `(N,)`.


# %%
def residual(C, w, x):
    """What is left of x once the weights w have been decoded."""
    return x - C @ w  # blank: a vector, not its length


# %%
check(residual)

# %% [markdown] tags=["slide"]
# ## Two vectors in three dimensions
#
# **Predict.** Two vectors span a sloping plane, like a hillside, and $\mathbf{x}$ hangs above it. Is the closest point of the plane straight below $\mathbf{x}$?
#
# <details><summary>Answer</summary>
#
# No. Straight down is shortest only if the plane is level. The shortest way meets the plane at a right angle, so it lands uphill of the point below $\mathbf{x}$.
#
# </details>

# %% [markdown] tags=["slide"]
# ### Dropping a point onto a span
#
# Turn the view until the plane is edge on. At what angle does the residual meet it?

# %% [markdown]
# Drag across the box to turn it. The dotted lines run straight down to shadows on the floor. Try one vector too, and then two that are parallel.

# %% tags=["same"]
figures.projection()

# %% [markdown]
# The residual is perpendicular to every spanning vector, and so to the whole span. Adding $\mathbf{c}_2$ brings the projection $\mathbf{p}$ closer, from 3.07 to 2.29, but only if $\mathbf{c}_2$ is a new direction.

# %% [markdown] tags=["slide"]
# ### The same normal equations
#
# Ask for $\mathbf{r} = \mathbf{x} - C\mathbf{w}$ to be perpendicular to each column of $C$:
#
# $$C^\top(\mathbf{x} - C\mathbf{w}) = \mathbf{0} \quad\Longleftrightarrow\quad C^\top C\,\mathbf{w} = C^\top\mathbf{x}$$
#
# These are lesson 1's equations. $C$ is not square, so it has no **inverse**, a matrix that undoes it. $C^\top C$ is $K \times K$, and has one, $(C^\top C)^{-1}$, whenever the columns are independent.
#
# **Encode** by solving for $\mathbf{w}$. **Decode** to get the projection, $\mathbf{p} = C\mathbf{w}$.

# %% [markdown]
# Why is that point the closest? Take any other point $\mathbf{z}$ in the span. The step $\mathbf{p} - \mathbf{z}$ lies in the span, so it is perpendicular to $\mathbf{r}$, and Pythagoras gives
#
# $$\|\mathbf{x} - \mathbf{z}\|^2 = \|\mathbf{r}\|^2 + \|\mathbf{p} - \mathbf{z}\|^2$$
#
# That is more than $\|\mathbf{r}\|^2$ unless $\mathbf{z} = \mathbf{p}$. "Normal" is an old word for perpendicular, which is how the equations got their name.
#
# **Exercise 2.** Write `project(C, x)`: the point in the span of `C` that is closest to `x`. `C` is `(N, K)`, and its columns are **independent**, but need not be perpendicular or of length 1. `x` is one point, `(N,)`, and so is the result. Either array may have an integer dtype, which cannot store fractions. Use numpy: `bases.project` would pass the check and skip the lesson.


# %%
def project(C, x):
    """The projection of the point x onto the span of C's independent columns."""
    w = np.linalg.solve(C.T @ C, C.T @ x)  # blank: encode, as K weights
    return C @ w  # blank: decode, to N numbers


# %%
check(project)

# %% [markdown]
# If you are stuck on this or any exercise, each run of `hint` gives one more hint.

# %%
hint("project")

# %% [markdown]
# Now your function draws the picture. Does its residual meet the plane at a right angle? Once it does, try returning `C @ C.T @ x`, and see where that lands.

# %%
figures.projection(project=project)

# %% [markdown] tags=["slide"]
# ### Encode, decode, and what is left

# %% tags=["same"]
C = np.column_stack([(0.0, 1.0, 0.5), (2.0, 1.0, 0.0)])
x = np.array([2.5, 1.0, 2.5])

w = bases.encode(C, x)
p = bases.decode(C, w)
print("w =", w.round(2), " p =", p.round(2))
print("perpendicular:", np.allclose(C.T @ (x - p), 0))

# %% [markdown]
# Keep the two apart: $\mathbf{w}$ has two numbers and is what you store, while $\mathbf{p}$ has three and is what you get back.
#
# The course's own `project` also takes dependent columns, where $C^\top C$ has no inverse. Many weights then decode to the projection, but there is still only one closest point. It works from an orthonormal basis of the span, for reasons that come next.

# %%
show_source(bases.project, after="project")

# %% [markdown] tags=["slide"]
# ## The projector
#
# Put encoding and decoding together, and projecting is one $N \times N$ matrix, the **projector**:
#
# $$\mathbf{p} = P\mathbf{x}, \qquad P = C\,(C^\top C)^{-1}C^\top$$
#
# **Predict.** What happens if you project the projection?
#
# <details><summary>Answer</summary>
#
# Nothing. It is already in the span, so it is its own closest point: $P^2 = P$. Write out $P^2$, and $C^\top C$ meets its own inverse.
#
# </details>

# %% [markdown]
# In this section only, $P$ is that matrix and not the number of points.
#
# **Exercise 3.** Write `projector(C)`. `C` is `(N, K)` with independent columns, and the result is `(N, N)`.


# %%
def projector(C):
    """The matrix that projects any point onto the span of C's independent columns."""
    encoder = np.linalg.solve(C.T @ C, C.T)  # blank: (K, N), takes a point to its weights
    return C @ encoder  # blank: (N, N)


# %%
check(projector)

# %% [markdown] tags=["slide"]
# ### Twice is the same as once

# %% tags=["same"]
P = bases.projector(C)
print("P @ P equals P:  ", np.allclose(P @ P, P))
print("P is symmetric:  ", np.allclose(P, P.T))
print("P @ residual = 0:", np.allclose(P @ (x - p), 0))

# %% [markdown]
# $P$ leaves the span alone and sends every residual to zero. All the points on one perpendicular have the same projection, so no decoder can tell them apart: what is lost stays lost.

# %% [markdown] tags=["slide"]
# ## Two bases of one plane
#
# Turn $\mathbf{b}_2$ within the plane. What changes: the weights, the projection, or both?

# %% [markdown]
# This is the same plane seen face on, so $\mathbf{x}$ is straight in front of $\mathbf{p}$. On the right, two vectors of length 1, $\mathbf{b}_1$ and $\mathbf{b}_2$, replace the columns of $C$. The purple path walks $w_1$ steps of the first vector and then $w_2$ of the second.

# %% tags=["same"]
figures.two_bases()

# %% [markdown]
# The weights belong to the basis, and the projection belongs to the plane. So we are free to choose whichever basis makes the work easiest. Switch on the shortcut and turn $\mathbf{b}_2$ again: the red ring lands on $\mathbf{p}$ at 90°.

# %% [markdown] tags=["slide"]
# ### The orthonormal shortcut
#
# If the columns are orthonormal then $C^\top C = I$, and there is nothing to solve:
#
# $$\mathbf{w} = C^\top\mathbf{x}, \qquad \mathbf{p} = CC^\top\mathbf{x}$$
#
# With $K = N$, $CC^\top$ was the identity too. With $K < N$ it is only the projector.
#
# The shortcut needs **both** right angles and unit lengths.

# %% [markdown] tags=["slide"]
# ### The shortcut, right and wrong

# %% tags=["same"]
Q = bases.gram_schmidt(C)  # an orthonormal basis of the same plane
print("projection:   ", p.round(2))
print("Q @ Q.T @ x:  ", (Q @ Q.T @ x).round(2))
print("C @ C.T @ x:  ", (C @ C.T @ x).round(2))

# %% [markdown]
# The columns of $C$ are neither perpendicular nor of length 1, so the shortcut lands far from $\mathbf{p}$, with no error message to warn you. Where did `Q` come from?

# %% [markdown] tags=["slide"]
# ## Gram–Schmidt
#
# A residual is perpendicular to the span. How could that straighten a basis?

# %% [markdown]
# Take the slider back to 0 and press **Play**. The table holds the dot product of each vector with each: squared lengths on the diagonal, and overlaps off it. Then put $\mathbf{c}_3$ in the plane of the other two, and play it again.

# %% tags=["same"]
figures.straightening()

# %% [markdown]
# Each subtraction clears the overlaps with the earlier vectors, and each scaling puts a 1 on the diagonal, until the table is the identity. A dependent vector is its own projection, so nothing is left of it.

# %% [markdown] tags=["slide"]
# ### Keep the residual, and scale it
#
# Work from left to right. With the finished vectors in the columns of $Q$, the next one is
#
# $$\mathbf{v} = \mathbf{c}_k - QQ^\top\mathbf{c}_k, \qquad \mathbf{q}_k = \frac{\mathbf{v}}{\|\mathbf{v}\|}$$
#
# The shortcut is allowed, because $Q$ is orthonormal so far. The span does not change, because $\mathbf{c}_k$ loses only what $Q$ can already make.

# %% [markdown]
# **Exercise 4.** Write `gram_schmidt(C)`. `C` is `(N, K)` with independent columns, and may have an integer dtype. Return `(N, K)` with orthonormal columns, of which the first $k$ span what the first $k$ of `C` do. Either sign will do for each. In the first round `earlier` has no columns, and projecting onto it gives zeros.


# %%
def gram_schmidt(C):
    """Orthonormal columns with the span of C's independent columns."""
    Q = np.zeros(C.shape)
    for k in range(C.shape[1]):
        c, earlier = C[:, k], Q[:, :k]
        v = c - earlier @ (earlier.T @ c)  # blank: the part of c that earlier cannot make
        q = v / np.linalg.norm(v)  # blank: the same direction, with length 1
        Q[:, k] = q
    return Q


# %%
check(gram_schmidt)

# %% [markdown]
# The course's version drops dependent columns, where yours would divide by zero or by rounding error. It also subtracts twice, to clean up the rounding of the first pass.

# %%
show_source(bases.gram_schmidt, after="gram_schmidt")

# %% [markdown] tags=["slide"]
# ## A whole data set
#
# Each point is stored as two numbers. Which tilt of the plane loses least?

# %% [markdown]
# The plane starts as the span of $(2, 1, 0)$ and $(1, 2, 0)$. That is just the level plane, so the weights look new but projecting only deletes $x_3$. Points behind the plane are drawn paler.

# %% tags=["same"]
figures.cloud_on_plane()

# %% [markdown]
# The loss is the mean squared length of the red residuals. Level, the plane loses 0.80. Near 30° it lies along the cloud and loses 0.05, from the same two numbers a point. How many numbers you keep matters, and so does which.

# %% [markdown] tags=["slide"]
# ### Reconstruction error
#
# The **reconstruction error** is the mean squared length of the residuals of the $P$ points:
#
# $$E = \frac{1}{P}\sum_{p=1}^{P}\|\mathbf{x}_p - C\mathbf{w}_p\|^2$$
#
# **Predict.** You add one more vector to $C$, chosen at random. Can $E$ go up?
#
# <details><summary>Answer</summary>
#
# No. Give the new vector the weight 0 and you have the old error, so the best weights do at least as well.
#
# </details>

# %% [markdown] tags=["slide"]
# ### A span goes through the origin
#
# Real data does not. Drag the cloud away: which error grows?

# %% [markdown]
# The right-hand panel subtracts the mean $\boldsymbol{\mu}$, projects, and adds the mean back: $\mathbf{x} \approx \boldsymbol{\mu} + C\mathbf{w}$, where $\mathbf{w}$ encodes $\mathbf{x} - \boldsymbol{\mu}$.

# %% tags=["same"]
figures.mean_restored()

# %% [markdown]
# Centring moves the line to the data, so the error on the right does not depend on where the cloud is. The mean costs $N$ numbers, once for the whole data set.
#
# **Exercise 5.** Write `project_data(C, X)`: centre the points, project each onto the span of `C`, and add the mean back. `C` is `(N, K)` with independent columns. `X` is `(P, N)`, one point per row, and so is the result. You may call your earlier functions.


# %%
def project_data(C, X):
    """Each row of X, rebuilt from the mean and K weights."""
    mean = X.mean(axis=0)  # blank: (N,)
    projected = (X - mean) @ C @ np.linalg.solve(C.T @ C, C.T)  # blank: (P, N), in the span
    return projected + mean  # blank: back where the data is


# %%
check(project_data)

# %% [markdown]
# Your function draws the right-hand panel here. Leave out the last step, and see where the green squares go.

# %%
figures.mean_restored(project_data=project_data)

# %% [markdown] tags=["slide"]
# ### Three measurements of a penguin, kept as one
#
# Bill length, bill depth and flipper length, in millimetres. Which vector loses least?

# %% tags=["same"]
centred, mean = bases.center(datasets.penguins().X[:, :3])

for c in [(1, 0, 0), (0, 0, 1), (1, 0, 4)]:
    error = bases.reconstruction_error(c, centred)
    print(f"c = {c}: error {error:.1f}")

# %% [markdown]
# The vector $(1, 0, 0)$ keeps only the bill's length, and $(0, 0, 1)$ only the flipper's. The flipper is far better, and a mixture of the two is better still. Try to beat it: [lesson 4](04_pca.ipynb) finds the best vector outright.

# %% [markdown] tags=["slide"]
# ## Summary
#
# - The projection is the closest point in a span. Its residual is perpendicular to the span.
# - Encode with $C^\top C\,\mathbf{w} = C^\top\mathbf{x}$ and decode with $C\mathbf{w}$. Projecting again changes nothing.
# - The weights depend on the basis. The projection depends only on the span.
# - $CC^\top\mathbf{x}$ is right only for orthonormal columns, which Gram–Schmidt makes.
# - Centre first, and add the mean back last.

# %%
progress(2)

# %% [markdown]
# Little is lost when the span lies along the data. Next we do that in 64 dimensions, with an orthonormal basis that suits almost every photo: [3. DCT compression](03_dct_compression.ipynb).
