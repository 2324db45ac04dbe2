# %% [markdown] tags=["slide"]
# # 0. Start here
#
# One question runs through this course: **how few numbers describe the data, and what survives?**
#
# This page takes five minutes. You will run a cell, move a slider and pass one check.

# %% [markdown]
# ## Run a cell
#
# Click the cell below and press **Shift+Enter**. It loads the course's tools, and every lesson starts with one like it. Until you run a figure's cell you see a still picture of it, so you can also just read.

# %%
import numpy as np

from course_utils import check, figures, hint, progress

# %% [markdown] tags=["slide"]
# ## Move a slider
#
# A staircase stands in for one row of a photo. How many steps does it need before the tripod's legs show?

# %% [markdown]
# The row is 512 numbers. The staircase describes it with only $K$: the average brightness of $K$ equal stretches. Run the cell, then move the slider or press **Play**.
#
# A ring in a picture can be dragged, with a mouse or a finger. From the keyboard, press **Esc** in its cell and **Tab** until you reach it, then use the arrow keys. Drag this one up into the sky, and see how few numbers are enough there.

# %% tags=["same"]
figures.few_numbers()

# %% [markdown]
# Smooth data needs few numbers, and fine detail is the first thing lost. The lessons find better descriptions than a staircase.

# %% [markdown] tags=["slide"]
# ## Pass a check
#
# The length of a vector is $\|\mathbf{x}\| = \sqrt{x_1^2 + x_2^2 + \dots + x_N^2}$.
#
# **Exercise.** Replace the `...` with code, run that cell, then run the check.


# %% tags=["same"]
def length(x):
    """The length of the vector x, a 1-D array of any size."""
    return np.sqrt(np.sum(x**2))  # blank: one number


# %%
check(length)

# %% [markdown]
# Get it wrong on purpose, too: leave out the square root and check again. The checker tries your function on several inputs, and names the slip if it knows it. In every exercise, return a result and leave the arguments as they were. When you are stuck, `hint` gives one more hint each time you run it.

# %%
hint("length")

# %% [markdown] tags=["slide"]
# ## One notation
#
# | symbol | in code | shape | meaning |
# |:--|:--|:--|:--|
# | $\mathbf{x}$ | `x` | `(N,)` | one point: $N$ numbers, its **features** |
# | $X$ | `X` | `(P, N)` | a data set: $P$ points, one per **row** |
# | $C$ | `C` | `(N, K)` | a spanning set: $K$ vectors, one per **column** |
# | $\mathbf{w}$ | `w` | `(K,)` | the weights that encode one point |
# | $C\mathbf{w}$ | `C @ w` | `(N,)` | that point, decoded |

# %% [markdown]
# "Weights" means three things in this course: a point's encoding, a classifier's parameters, and the nodes of a map. Each lesson says which.
#
# One colour means one thing in the figures, and a label always says it too. Data is blue, spanning vectors are orange, weights are purple, what is decoded is green, and error is red. Classes have colours and marker shapes of their own. In a table or picture of signed numbers, orange is positive and purple is negative.

# %% [markdown] tags=["slide"]
# ### The NumPy you need
#
# A **matrix** is a table of numbers, and its shape is (rows, columns).

# %% tags=["same"]
A = np.array([[1, 2, 3], [4, 5, 6]])  # shape (2, 3)
v = np.array([1, 0, 2])  # shape (3,)
print("row 0:", A[0], " column 0:", A[:, 0])
print("sums down axis 0:", A.sum(axis=0))
print("A[0] * v:", A[0] * v, " A[0] @ v:", A[0] @ v)
print("A @ v:", A @ v, " shape of A.T:", A.T.shape)

# %% [markdown]
# `*` multiplies entry by entry. `@` also adds the products up, which for two vectors is their **dot product**, written $\mathbf{a}^\top\mathbf{b}$. It is zero when they are perpendicular, and $\mathbf{a}^\top\mathbf{a}$ is the squared length of $\mathbf{a}$.
#
# For matrices, `A @ B` holds the dot product of each row of `A` with each column of `B`, so shapes `(2, 3)` and `(3, 5)` give `(2, 5)`. The **transpose** $A^\top$, or `A.T`, swaps rows and columns.

# %% [markdown] tags=["slide"]
# ## The lessons
#
# | lesson | its question |
# |:--|:--|
# | [1. Spanning sets](01_spanning_sets.ipynb) | Which vectors can describe every point? |
# | [2. Projections](02_projections.ipynb) | What is the best you can do with too few? |
# | [3. DCT compression](03_dct_compression.ipynb) | Why does a photo survive losing most of its numbers? |
# | [4. Learning the basis](04_pca.ipynb) | Can the data choose its own vectors? |
# | [5. Logistic regression](05_logistic_regression.ipynb) | Which numbers tell the classes apart? |
# | [6. Self-organizing maps](06_self_organizing_maps.ipynb) | Can two numbers place a point among its like? |
# | [7. Handwritten digits](07_digits.ipynb) | How few numbers does it take to read a digit? |

# %% [markdown]
# Take them in order. You need some Python, and to have met vectors and derivatives. Each lesson ends with a summary of your checks, like this one.

# %%
progress(0)

# %% [markdown]
# Next: [1. Spanning sets](01_spanning_sets.ipynb).
