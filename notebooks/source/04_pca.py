# %% [markdown] tags=["slide"]
# # 4. Learning the basis
#
# **Can the data choose its own vectors?**
#
# In about 45 minutes you will learn to
#
# - find the $K$ directions that lose least, by principal component analysis (PCA);
# - say how much of the variance they keep, and rebuild new points from them;
# - say in what sense they are best, and in what sense they are not.

# %% [markdown]
# The cosines of [lesson 3](03_dct_compression.ipynb) were chosen before anyone saw your photo. They work because neighbouring pixels are alike. A table of measurements has no neighbours, so its basis must come from the data itself.
#
# "Weights" still means the numbers $\mathbf{w}$ that encode one point.

# %%
import numpy as np

from course_utils import check, datasets, figures, hint, progress, show_source
from course_utils.kernels import bases, dct, pca

# %% [markdown] tags=["slide"]
# ## The best line, by hand
#
# Each penguin is two lengths, and you may keep one number. Which line loses least?

# %% [markdown]
# The 342 penguins are centred, so the line turns about their mean. The **variance** of centred data is its mean squared distance from zero. Drag the ring, and watch what is kept as well as what is lost. Then try the same cloud stretched until it is round.

# %% tags=["same"]
figures.best_line()

# %% [markdown]
# The error is least, 15.8, near 15°, where the line runs along the cloud. At every angle, what is kept and what is lost add up to the same 226.9.

# %% [markdown] tags=["slide"]
# ### Least error is most variance
#
# Let $\mathbf{c}$ have length 1, so that a centred point has the weight $w = \mathbf{c}^\top\mathbf{x}$. Its residual is perpendicular to the line, so $\|\mathbf{x}\|^2 = w^2 + \|\mathbf{r}\|^2$. Average over the points:
#
# $$\text{total variance} = \text{variance of the weights} + \text{reconstruction error}$$
#
# The total does not depend on $\mathbf{c}$. The line that loses least is the one along which the data spreads most: the first **principal direction**.

# %% [markdown]
# **Exercise 1.** Write `line_error(X, c)`: the squared distance from a point to the line through the origin along `c`, averaged over the points. `X` is `(P, N)` and already centred, `c` is `(N,)` and has length 1, and the result is one number. `np.outer(a, b)` may help: its row `p` is `a[p] * b`.


# %%
def line_error(X, c):
    """The reconstruction error of the centred rows of X along the unit vector c."""
    w = X @ c  # blank: (P,), one weight for each point
    residuals = X - np.outer(w, c)  # blank: (P, N)
    return np.mean(np.sum(residuals**2, axis=1))  # blank: one number


# %%
check(line_error)

# %% [markdown]
# Here your function draws the red curve and the red bar. Do lost and kept still reach the dashed line together?

# %%
figures.best_line(line_error=line_error)

# %% [markdown] tags=["slide"]
# ## The best line, from the SVD
#
# Any matrix has a **singular value decomposition**, or SVD. For the centred data,
#
# $$X = U S V^\top$$
#
# where $U$ and $V$ have orthonormal columns, and $S$ is zero but for the **singular values** $s_1 \ge s_2 \ge \dots \ge 0$ on its diagonal.
#
# The columns of $V$ are the principal directions, and the variance along $\mathbf{v}_k$ is $s_k^2 / P$. **No $K$ vectors lose less than the first $K$.**

# %% [markdown]
# Here is why, for one line. The weights are $X\mathbf{c}$, and their variance is $\|X\mathbf{c}\|^2 / P$. Write $\mathbf{a} = V^\top\mathbf{c}$ for the encoding of $\mathbf{c}$ over $V$. Orthonormal columns keep lengths, so $U$ drops out:
#
# $$\|X\mathbf{c}\|^2 = \|S\mathbf{a}\|^2 = s_1^2 a_1^2 + s_2^2 a_2^2 + \dots$$
#
# The $a_k^2$ add up to at most 1, so the best plan is to spend it all on the largest, $s_1$. That means $\mathbf{c} = \mathbf{v}_1$ or $-\mathbf{v}_1$, which span the same line. Among directions perpendicular to that one, the same argument picks $\mathbf{v}_2$, and so on.

# %% [markdown]
# **Exercise 2.** Write `principal_directions(X, K)`. `X` is `(P, N)` and is **not** centred. Return `(N, K)`: one direction of length 1 per column, most variance first. Either sign will do for each. `np.linalg.svd(A, full_matrices=False)` returns three things: $U$, the numbers $s_k$, and $V^\top$.


# %%
def principal_directions(X, K):
    """The K directions along which the rows of X vary most, as columns."""
    centred = X - X.mean(axis=0)  # blank: (P, N)
    Vt = np.linalg.svd(centred, full_matrices=False).Vh  # blank: the factor with the directions
    return Vt[:K].T  # blank: (N, K)


# %%
check(principal_directions)

# %%
hint("principal_directions")

# %% [markdown] tags=["slide"]
# ### The same line, with no search

# %% tags=["same"]
lengths = datasets.penguins().X[:, [2, 0]]  # flipper and bill
centred, mean = bases.center(lengths)

U, s, Vt = np.linalg.svd(centred, full_matrices=False)
flipper, bill = Vt[0]
print(f"angle: {np.degrees(np.arctan(bill / flipper)):.1f} degrees")
print("variances:", (s**2 / len(centred)).round(1))

# %% [markdown]
# The best line is at 15.5°. It keeps 211.1 and loses 15.8, as you found by hand.
#
# The course's version is `pca.fit(X, K)`, whose `.basis` holds the directions. It also keeps the mean and fixes the signs. Its variances divide by $P - 1$, as statistics libraries do, which changes no direction and no share.

# %%
show_source(pca.fit, after="principal_directions")

# %% [markdown] tags=["slide"]
# ### Variance has units
#
# **Predict.** Take all four measurements: three in millimetres, and body mass in grams. Where does the first direction point?
#
# <details><summary>Answer</summary>
#
# Almost exactly along body mass. The penguins' masses differ by hundreds of grams and their lengths by tens of millimetres at most, and PCA sees only the numbers.
#
# </details>

# %% [markdown] tags=["slide"]
# ### Standardise mixed units
#
# The columns are bill length, bill depth, flipper length and body mass.

# %% tags=["same"]
X = datasets.penguins().X
as_given = pca.fit(X, 1)
standardized = pca.fit(X / X.std(axis=0), 1)

print("as given:    ", as_given.basis[:, 0].round(2) + 0.0)  # no -0.
print("standardised:", standardized.basis[:, 0].round(2))

# %% [markdown]
# Once each column is divided by its spread, all four have a say. Pixels share one unit, so from here on we only centre.

# %% [markdown] tags=["slide"]
# ## How many directions?
#
# A handwritten digit is 8×8 pixels. How many numbers keep 90% of the variance?

# %% [markdown]
# These directions were learned from 1,797 digits. Each has 64 entries, so it is itself a picture, with mid-grey for zero. The dashed curve keeps the $K$ pixels that vary most, for comparison.

# %% tags=["same"]
figures.digit_directions()

# %% [markdown]
# Ten directions keep 73.8%, where the ten best pixels keep 32.6%, and 21 directions pass 90%. The first few are broad patterns of ink. The last are stray pixels at the edge, which hardly ever hold ink.

# %% [markdown] tags=["slide"]
# ### Variance kept
#
# The directions are perpendicular, so their variances add:
#
# $$\text{share kept} = \frac{s_1^2 + \dots + s_K^2}{s_1^2 + s_2^2 + \dots + s_N^2}$$
#
# The variances that are left out add up to the reconstruction error. One SVD gives the error for every $K$.

# %% [markdown]
# **Exercise 3.** Write `variance_kept(X, K)`: the share of the variance, from 0 to 1, that the first `K` principal directions keep. `X` is `(P, N)` and is not centred.


# %%
def variance_kept(X, K):
    """The share of the variance of X that K principal directions keep."""
    s = np.linalg.svd(X - X.mean(axis=0), compute_uv=False)  # blank: the singular values
    return np.sum(s[:K] ** 2) / np.sum(s**2)  # blank: one number


# %%
check(variance_kept)

# %% [markdown] tags=["slide"]
# ## Digits from K numbers
#
# These ten digits were left out of the learning. At what $K$ can you read them all?

# %% [markdown]
# Start from $K = 0$ and press **Play**. Each step fills in one more weight, orange if it is positive and purple if it is negative, and adds that much of one more direction to the mean digit.

# %% tags=["same"]
figures.digits_rebuilt()

# %% [markdown]
# Most can be read from ten numbers. The later weights are pale, because they are small, and they only sharpen the strokes.

# %% [markdown] tags=["slide"]
# ### Encode and decode
#
# PCA learns a mean $\boldsymbol{\mu}$ and an orthonormal $C$. The rest is lesson 2's shortcut:
#
# $$\mathbf{w} = C^\top(\mathbf{x} - \boldsymbol{\mu}), \qquad \mathbf{x} \approx \boldsymbol{\mu} + C\mathbf{w}$$
#
# A new point uses the same $\boldsymbol{\mu}$ and the same $C$.

# %% [markdown]
# **Exercise 4.** Write `pca_rebuild(X, new, K)`. Learn the mean and `K` directions from `X`, which is `(P, N)`. Then encode and decode the rows of `new`, which is `(M, N)`, and return the rebuilt points, `(M, N)`. You may call your `principal_directions`.


# %%
def pca_rebuild(X, new, K):
    """The rows of new, each rebuilt from K numbers over a basis learned from X."""
    mean = X.mean(axis=0)  # blank: (N,)
    C = np.linalg.svd(X - mean, full_matrices=False).Vh[:K].T  # blank: the directions, (N, K)
    W = (new - mean) @ C  # blank: encode, (M, K)
    return W @ C.T + mean  # blank: decode, (M, N)


# %%
check(pca_rebuild)

# %% [markdown] tags=["slide"]
# ## Learned against fixed
#
# **Predict.** Run PCA on the 8×8 blocks of a photo. Will its patches compress that photo better than the DCT's?
#
# <details><summary>Answer</summary>
#
# It depends on the rule. If every block keeps the same $K$ patches, nothing beats PCA. If you keep the largest weights wherever they fall, as lesson 3 did, PCA promises nothing, and here it loses.
#
# </details>

# %% [markdown] tags=["slide"]
# ### Patches learned from a photo
#
# Nobody told PCA about cosines. How close does it come?

# %% [markdown]
# Both bases work on the same centred blocks, and the DCT gets the $K$ patches that suit this photo best. A patch and its negative count as the same. Try the coffee photo too, whose table has a slanting grain.

# %% tags=["same"]
figures.learned_patches()

# %% [markdown]
# PCA finds a flat patch, then slow waves, then faster ones: nearly the DCT. With 13 fixed patches on `camera` it wins by only 0.17 dB. That is the solid curve. The dashed one, mostly below zero, follows lesson 3's own rule, which we try next.

# %% [markdown] tags=["slide"]
# ### Best only among fixed subspaces
#
# A **subspace** is the span of some vectors. Keeping the largest 20% of the weights, wherever they are, does not stay in one.

# %% tags=["same"]
photo = datasets.photo("camera")
learned = pca.fit(dct.to_blocks(photo)).basis

for name, basis in [("DCT", dct.basis()), ("PCA", learned)]:
    rebuilt = dct.compress(photo, keep=0.2, basis=basis)
    print(f"{name}: {dct.psnr(photo, rebuilt):.1f} dB")

# %% [markdown]
# The DCT wins, 39.8 dB to 39.1. There is no contradiction. PCA is the best *single* subspace for all the blocks, and keeping the largest weights lets each block pick a subspace of its own. A learned basis must also be sent with the photo, at 64 numbers a patch, while every decoder already knows the cosines.

# %% [markdown] tags=["slide"]
# ## Summary
#
# - Kept and lost add up to the total, so least error is most variance.
# - The SVD of the centred data gives the directions, best first. The squared singular values say what each keeps.
# - Standardise features in mixed units.
# - PCA is best among fixed subspaces, in squared error, on the data it learned from. It promises no more.

# %%
progress(4)

# %% [markdown]
# PCA never looked at which digit or which species a point was, and the direction that varies most need not be the one that tells them apart. Next the labels choose the directions: [5. Logistic regression](05_logistic_regression.ipynb).
