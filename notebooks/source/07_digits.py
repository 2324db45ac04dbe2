# %% [markdown] tags=["slide"]
# # 7. Handwritten digits
#
# **How few numbers does it take to read a digit?**
#
# In about 75 minutes you will learn to
#
# - compare pixels, the DCT and PCA by what a classifier can read from them;
# - see a classifier's parameters as pictures;
# - lay the digits out on a map, and read them from it;
# - follow a digit of your own through every stage.

# %% [markdown]
# The map of [lesson 6](06_self_organizing_maps.ipynb) was the last new tool. This lesson puts all the tools to work on one data set, and judges a short description in a new way: by whether it still says which digit was written.
#
# All three kinds of weights meet here, so each gets its own name. **Weights** means a point's encoding $\mathbf{w}$, of which we keep $K$. The classifier's parameters are $V$ and $\mathbf{b}$ (lesson 5's $W$, and not the $V$ of the SVD), and the map has **nodes**.

# %%
import numpy as np

from course_utils import check, datasets, figures, hint, progress, show_source
from course_utils.kernels import dct, handwriting, logistic, pca, reading, scaling, som

# %% [markdown] tags=["slide"]
# ## A digit is 64 numbers

# %% [markdown]
# These 1,797 digits were written on paper forms. Each was scaled into 32×32 black and white cells, and the inked cells were counted in squares of 4×4. That leaves 8×8 pixels, from 0 to 16. Can you read this one?

# %% tags=["same"]
digits = datasets.digits()
split = logistic.train_test_split(digits.X, digits.y)
X_train, X_test, y_train, y_test = split
print(len(X_train), "to learn from,", len(X_test), "held out")
print(X_train[3].reshape(8, 8).astype(int))

# %% [markdown]
# It is a 4. We split before doing anything else, because the classifier is not all that learns. The mean, the principal directions and the choice of what to keep must all come from the training rows, or the held-out rows are no longer a fair test.

# %% [markdown] tags=["slide"]
# ## Three bases, one recipe
#
# An 8×8 digit is exactly one DCT block. So we have three orthonormal bases for it: the **pixels**, the **cosine patches**, and the **principal directions**.
#
# From each, keep the $K$ columns whose weights vary most, and call them $C$:
#
# $$\mathbf{w} = C^\top(\mathbf{x} - \boldsymbol{\mu}), \qquad \mathbf{x} \approx \boldsymbol{\mu} + C\mathbf{w}$$

# %% [markdown]
# Here $\boldsymbol{\mu}$ is the mean training digit. Over an orthonormal basis the mean squared error is the sum of the variances that are dropped, so this choice loses least. Every digit keeps the *same* $K$ columns. Lesson 3 let each block keep its own largest weights, but a classifier needs its third input to mean the same thing every time.

# %% [markdown] tags=["slide"]
# ### What survives for the eye?
#
# For each row, find the smallest $K$ at which you can read the digits.

# %% tags=["same"]
figures.digits_three_ways()

# %% [markdown]
# Ten pixels keep 33% of the variance, and leave specks on the mean digit. Ten cosines keep 40%, as a blur: strokes are only a pixel or two wide, so these neighbours are far less alike than a photo's. Ten principal directions keep 73%, and most of that row can be read.
#
# **Exercise 1.** Write `best_columns(X, C, K)`. `X` is `(P, N)` and is not centred. `C` is `(N, M)`, with orthonormal columns. Return the `K` columns of `C` whose weights have the most variance over the rows of `X`, as `(N, K)`, with the most first.


# %%
def best_columns(X, C, K):
    """The K columns of C whose weights vary most over the rows of X."""
    variances = (X @ C).var(axis=0)  # blank: (M,), one for each column of C
    order = np.argsort(-variances)  # blank: the columns' numbers, best first
    return C[:, order[:K]]  # blank: (N, K)


# %%
check(best_columns)

# %%
hint("best_columns")

# %% [markdown]
# To see your choice at work, run `figures.digits_three_ways(best_columns=best_columns)`.

# %%
show_source(reading.best_columns, after="best_columns")

# %% [markdown] tags=["slide"]
# ## What survives for the classifier?
#
# **Predict.** We train lesson 5's classifier on the weights alone. Which basis wins with $K = 10$? And which with all 64?
#
# <details><summary>Answer</summary>
#
# PCA wins at 10. At 64 they tie exactly: nothing has been dropped, and an orthonormal change of basis only turns or mirrors the data.
#
# </details>

# %% [markdown] tags=["slide"]
# ### Accuracy against the numbers kept
#
# How many pixels does it take to match ten principal directions?

# %% [markdown]
# Each point on a curve is a classifier, trained on $K$ weights with the penalty $\lambda = 0.1$ and tested on the held-out digits. The weights share one unit, so we do not standardise them. Press **Play** to watch the confusion matrix gather on its diagonal.

# %% tags=["same"]
figures.accuracy_by_count()

# %% [markdown]
# Ten principal directions read 94.0% of the digits. The DCT needs about 16 numbers to match that, and pixels about 20. The other 54 directions hold over a quarter of the variance, yet add only two points of accuracy. Reading a digit takes fewer numbers than redrawing it.
#
# Do not read much into the wiggles. Another 451 held-out digits would give a slightly different accuracy. Near 94% it typically strays by $\sqrt{0.94 \times 0.06 / 451}$, about one percentage point, which is called its *standard error*.

# %% [markdown] tags=["slide"]
# ### The whole experiment

# %% tags=["same"]
mean, learned = X_train.mean(axis=0), pca.fit(X_train).basis
three = {"pixels": np.eye(64), "DCT": dct.basis(), "PCA": learned}
for name, basis in three.items():
    right = []
    for K in (10, 64):
        C = reading.best_columns(X_train, basis, K)
        model = logistic.SoftmaxClassifier(l2=0.1, standardize=False)
        model.fit((X_train - mean) @ C, y_train)
        right.append(model.accuracy((X_test - mean) @ C, y_test))
    print(f"{name:6} {right[0]:.1%} from 10, {right[1]:.1%} from 64")

# %% [markdown] tags=["slide"]
# ### Why they tie at 64
#
# With parameters $V$ (lesson 5's $W$), an encoding gets ten scores, $V^\top\mathbf{w} + \mathbf{b}$. Put in $\mathbf{w} = C^\top(\mathbf{x} - \boldsymbol{\mu})$:
#
# $$\text{scores} = (CV)^\top(\mathbf{x} - \boldsymbol{\mu}) + \mathbf{b}$$
#
# This is a classifier on pixels, with parameters $A = CV$. With all 64 columns, $A$ can be anything, and $\|A\| = \|V\|$, so even the penalty is the same. **The choice matters only once you drop something.**

# %% [markdown]
# All three minimise the same cost over the same classifiers, so they find the same one. Standardising would break the tie: it stretches each weight by a different amount, and the penalty then depends on the basis.
#
# **Exercise 2.** Write `read_digits(X, mean, C, V, b)`, from pixels to answers. `X` is `(P, N)`. The training `mean`, `(N,)`, and the orthonormal `C`, `(N, K)`, encode it. `V` is `(K, classes)` and `b` is `(classes,)`. Return the number of each point's most probable class, `(P,)`, counting from 0.


# %%
def read_digits(X, mean, C, V, b):
    """The most probable class of each row of X."""
    W = (X - mean) @ C  # blank: encode, (P, K)
    scores = W @ V + b  # blank: (P, classes)
    return scores.argmax(axis=1)  # blank: (P,)


# %%
check(read_digits)

# %% [markdown] tags=["slide"]
# ## What does the classifier look for?
#
# Each column of $A$ has 64 entries, so it is a picture: the **template** of one class.
#
# **Predict.** Will the template for 3 look like a typical 3?
#
# <details><summary>Answer</summary>
#
# Only partly. Ink that every digit has decides nothing. A template shows where its class *differs* from the others, and that includes where ink must not be.
#
# </details>

# %% [markdown] tags=["slide"]
# ### Ten templates
#
# Where does ink count against a 0? And against a 3?

# %% [markdown]
# A digit's score for a class is its ink times that template, added up, plus a bias. Step through some held-out digits, and try the misread one. Then set $K$ to 64 and change the basis.

# %% tags=["same"]
figures.class_templates()

# %% [markdown]
# Ink in the middle counts against a 0, and ink at the upper left, which would close the loop of an 8 or a 9, counts against a 3. Each template lies in the span of $C$: over ten pixels it is ten dots, and over ten cosines it is smooth. At $K = 64$ the basis makes no difference that you can see.
#
# **Exercise 3.** Write `pixel_templates(mean, C, V, b)`, with the shapes of exercise 2. Fold the centring, the encoding and the classifier into one step. Return `A`, `(N, classes)`, and then `a`, `(classes,)`, so that `X @ A + a` gives the same scores from points that are **not** centred.


# %%
def pixel_templates(mean, C, V, b):
    """The templates A and the biases a that score raw pixels."""
    A = C @ V  # blank: (N, classes)
    a = b - mean @ A  # blank: (classes,)
    return A, a


# %%
check(pixel_templates)

# %% [markdown]
# Here your function makes the templates. The caption says whether their scores are the classifier's own.

# %%
figures.class_templates(pixel_templates=pixel_templates)

# %% [markdown] tags=["slide"]
# ## A map of the digits
#
# A digit's place on a map is two numbers: a row and a column. How much do they say?

# %% [markdown]
# Each node of this 10×10 map is a point with 64 entries, so it too is a picture. The map trains without labels. Only afterwards does each node take the commonest class among the training digits that it wins, and a white node has won none. A held-out digit is read as its winner's class.
#
# At epoch 0 the nodes lie flat, in the plane of the first two principal directions. Press **Play**, then click on nodes at the borders.

# %% tags=["same"]
figures.digit_map()

# %% [markdown]
# The flat lattice reads 59.6% of the held-out digits, as the classifier did from two principal directions. Once it has bent to follow the data, it reads 90.7%. Look-alikes become neighbours: 3 lies next to 9, and 8 next to 1.
#
# The bend has a price. PCA's plane is described by a mean and two directions, 192 numbers in all. The map needs 6,400.

# %% [markdown] tags=["slide"]
# ### Train, vote, look up

# %% tags=["same"]
lattice = som.SelfOrganizingMap((10, 10), method="batch", init="pca")
lattice.fit(X_train)
labels = reading.node_labels(lattice.winners(X_train), y_train, (10, 10))

rows, columns = lattice.winners(X_test).T
print(f"right: {np.mean(labels[rows, columns] == y_test):.1%}")

# %% [markdown]
# **Exercise 4.** Write the vote, `node_labels(winners, y, shape)`. `winners` is `(P, 2)`: the row and column of each digit's winner. `y` is `(P,)`, with classes from 0 to 9, and `shape` is `(rows, columns)`. Return an array of that shape, holding the commonest class at each node. Where classes tie take the smallest, and give -1 to a node that wins nothing. Afterwards, `figures.digit_map(node_labels=node_labels)` draws with your function.


# %%
def node_labels(winners, y, shape):
    """The commonest class among the digits that each node wins, or -1."""
    votes = np.zeros((*shape, 10), dtype=int)
    for index, digit in enumerate(y):
        row, column = winners[index]  # blank: the node that wins this digit
        votes[row, column, digit] += 1
    commonest = votes.argmax(axis=2)  # blank: (rows, columns)
    return np.where(votes.any(axis=2), commonest, -1)  # blank: -1 where there are no votes


# %%
check(node_labels)

# %%
show_source(reading.node_votes, reading.node_labels, after="node_labels")

# %% [markdown] tags=["slide"]
# ## Your own handwriting
#
# **Predict.** Slide every held-out digit one pixel to the right. You would hardly notice. What happens to the 94%?
#
# <details><summary>Answer</summary>
#
# It falls to about a third. A template knows *where* ink should be, and nothing about shape. A stroke that moves by its own width lands on different entries altogether.
#
# </details>

# %% [markdown] tags=["slide"]
# ### One pixel to the right
#
# `Reader` learns to centre, encode and classify. `np.roll` slides the pixels.

# %% tags=["same"]
reader = reading.Reader(X_train, y_train, three["PCA"][:, :10])
moved = np.roll(X_test.reshape(-1, 8, 8), 1, axis=2).reshape(-1, 64)

print(f"as written: {np.mean(reader.predict(X_test) == y_test):.1%}")
print(f"moved:      {np.mean(reader.predict(moved) == y_test):.1%}")

# %% [markdown]
# So new data must be prepared as the training data was. Whatever you draw below is scaled to fill the height, stood more upright, squeezed if it is too wide, and centred. It is traced on 32×32 cells with a pen thick enough to use as much ink as a typical digit. Last, the ink is counted.

# %% [markdown] tags=["slide"]
# ### Draw a digit
#
# How few numbers does it take to read yours?

# %% [markdown]
# Draw on the grey pad, in as many strokes as you like, and press **Clear** between digits. From the keyboard, the arrow keys move the pen and **Shift** with an arrow draws. The numbered buttons draw for you. Once a digit is read rightly, lower $K$ until it is not.

# %% tags=["same"]
figures.draw_a_digit()

# %% [markdown]
# The classifier sees only panel 3, the $K$ weights, and gives the probabilities in panel 5. Panel 4 shows what those weights still say about your digit, and panel 6 where that lands on the map.
#
# Expect it to do worse on your hand than on the held-out digits, which came from the same writers as the training rows. They mostly crossed their 7s and gave their 6s and 9s small loops. A 6 with a large loop may be read as 5, and a 1 with a foot as 2. Now draw a letter or a face. You still get a digit, often with confidence, since the ten probabilities must add up to 1.
#
# **Exercise 5.** Write the step from panel 1 to panel 2, `count_ink(bitmap, side)`. `bitmap` is `(height, width)`, all zeros and ones, and `side` divides both. Return the number of ones in each square of `side` × `side` cells, as `(height // side, width // side)`. Afterwards, `figures.draw_a_digit(count_ink=count_ink)` reads through your function.


# %%
def count_ink(bitmap, side):
    """The number of inked cells in each side × side square."""
    height, width = bitmap.shape
    squares = bitmap.reshape(height // side, side, width // side, side)  # blank: four axes
    return squares.sum(axis=(1, 3))  # blank: one count for each square


# %%
check(count_ink)

# %%
show_source(handwriting.count_ink, handwriting.scan, after="count_ink")

# %% [markdown]
# ## Your own data
#
# Bring a CSV, TSV or xlsx file with a row for each example, some columns of numbers, and a column of classes. Change the path below, or run the cell and use its button.

# %%
own = figures.OwnFile(datasets.path("penguins.csv"))
own

# %% [markdown]
# Set `label` to the name of your column of classes, and read the report of which rows and columns were used. If your table has no classes, set `label=None` and go on to the map, which is the only step that needs none.

# %%
table = datasets.load_table(own.path, label="species")

# %% [markdown]
# Start with all the features. Which of your classes get mistaken for each other? Among the held-out penguins, none do.

# %%
figures.table_classifier(table)

# %% [markdown]
# **How few numbers describe your table, and what survives?** Its columns have no neighbours, so the DCT is no use, and their units may differ, so we standardise before PCA. As before, all of it is learned from the training rows.

# %%
train, test, train_labels, test_labels = logistic.train_test_split(table.X, table.y)
center, spread = scaling.mean_and_scale(train)
train, test = (train - center) / spread, (test - center) / spread
components = pca.fit(train)

print(len(test), "rows are held out")
most = len(components.variances)
for K in [count for count in (1, 2, 3, 4, 5, 10, 20) if count < most] + [most]:
    kept = components.first(K)
    guesses = reading.Reader(train, train_labels, kept.basis, l2=0.001).predict(test)
    right = np.mean(guesses == test_labels)
    print(f"K = {K}: {kept.variance_kept:.0%} of the variance, {right:.0%} of held-out rows right")

# %% [markdown]
# For the penguins, one number names the species of 86%. Three hold 91% of the variance and still miss nearly one bird in ten. A fourth holds only 7% more, and lifts the accuracy to 99%. PCA never saw the labels, and what tells classes apart can lie in a direction that varies little. The last figure did one bird better than $K = 5$, with a lighter penalty. In a small table one row is a large share of the test, so expect the accuracy to jump about.
#
# The map never sees the labels. Do your classes find territories of their own all the same, and which features divide them?

# %%
figures.table_map(table)

# %% [markdown]
# For the penguins, a bright ridge sets the Gentoos apart, and the small planes say why: they have longer flippers and shallower bills. The map's other axis is spent on `year`, which says when a bird was measured and nothing about the bird. No method here knows which columns you care about, so name them, as in `load_table(own.path, label="species", columns=[...])`.

# %% [markdown] tags=["slide"]
# ## Summary
#
# - Learn everything, the basis included, from the training rows.
# - Whole orthonormal bases tie. They differ in how much their best few vectors hold.
# - Encoding and then classifying is one linear step, and its templates lie in the span of $C$.
# - A map bends, so two numbers can say more than on a plane.
# - Prepare new data as the training data was prepared.

# %%
progress(7)

# %% [markdown] tags=["slide"]
# ## How few numbers, and what survives?
#
# | to keep | it took | using |
# |:--|:--|:--|
# | every point exactly | all $N$ | any basis |
# | a photo, at 39.8 dB | one in five | the DCT |
# | 90% of the digits' variance | 21 of 64 | PCA |
# | the class of 94% of digits | 10 of 64 | PCA and softmax |
# | the class of 91% of digits | a row and a column | a map |
#
# **Decide what must survive. The better your vectors fit the data, the fewer numbers it takes.**

# %% [markdown]
# Few numbers are enough because real data fills very little of its space: choose 64 pixels at random, and you will not get a digit. What all the points share is stored once, in the basis or the map, and each point's numbers say only how it differs. Whatever those vectors cannot express is lost, be it fine texture or an unfamiliar way of writing a 6.

# %% [markdown] tags=["slide"]
# ## Where to go next
#
# - **Let the labels choose the basis:** linear discriminant analysis.
# - **Let each point choose its vectors:** sparse coding and wavelets.
# - **Let the encoder bend:** autoencoders, or t-SNE and UMAP for maps.
# - **Let the templates slide:** convolutional networks, which still end in softmax.

# %% [markdown]
# You can take a first step with what you have. Add copies of the training digits moved one pixel left and right, train a `Reader` on them all, and test it on `moved` and on `X_test`. What does it gain, what does it lose, and does a larger $K$ help?
#
# To read on, *Machine Learning Refined* by Watt, Borhani and Katsaggelos carries the encode and decode view through to neural networks. For daily work, scikit-learn has `PCA` and `LogisticRegression`, and you now know what they compute.
#
# Back to the [start page](00_start_here.ipynb), for the list of lessons.
