# %% [markdown] tags=["slide"]
# # 5. Logistic regression
#
# **Which numbers tell the classes apart?**
#
# In about 75 minutes you will learn to
#
# - turn scores into probabilities, with the sigmoid and softmax;
# - derive the cross-entropy and its gradient, and check it;
# - train by gradient descent, and spot four ways for that to go wrong;
# - judge a classifier on points it has never seen.

# %% [markdown]
# In [lesson 4](04_pca.ipynb) the data chose the directions along which it varies most. Now every point comes with a *label*, its class, and we want the directions that predict the label. That squeezes a point very hard: $N$ features become one score per class, and only the class survives.
#
# In this lesson **weights** are a classifier's parameters, shared by all points. As before, $X$ holds $P$ points as rows, with $N$ features each. $K$ now counts the classes.

# %%
import numpy as np

from course_utils import check, datasets, figures, hint, progress, show_source
from course_utils.kernels import logistic, softmax_cost

# %% [markdown] tags=["slide"]
# ## Why not fit a line?
#
# **Linear regression** predicts a number from a weighted sum, the *score*. It picks the weights $\mathbf{w}$ and the *bias* $b$ that bring the scores closest to the targets $t_p$:
#
# $$s = \mathbf{w}^\top \mathbf{x} + b, \qquad \text{minimise} \quad \frac{1}{P} \sum_{p=1}^{P} (s_p - t_p)^2$$
#
# For two classes, try the targets 0 and 1, and answer "1" wherever $s > \tfrac12$.

# %% [markdown]
# This is the least squares of lesson 2: it projects the vector of targets onto the span of the feature columns and a column of ones. Here are six made-up students, who revised for so many hours and then failed (0) or passed (1). `np.c_` puts the two columns side by side.

# %%
hours = np.array([1.0, 2.0, 3.0, 5.0, 6.0, 9.0])
passed = np.array([0, 0, 0, 1, 1, 1])
slope, intercept = np.linalg.lstsq(np.c_[hours, np.ones(6)], passed)[0]
(slope * hours + intercept).round(2)

# %% [markdown]
# The first three scores are below ½ and the rest above, as they should be. But they are not probabilities, since one is below 0 and another above 1, and there is worse to come.

# %% [markdown] tags=["slide"]
# ### Points that are too right
#
# **Predict.** The keenest students, who are already well on the "pass" side, revise for much longer and still pass. Does the line's threshold between fail and pass move?
#
# <details><summary>Answer</summary>
#
# Yes, towards them. Their scores overshoot 1, and squared error punishes that as much as falling short. The line tilts to please them, and starts to fail students who passed.
#
# </details>

# %% [markdown] tags=["slide"]
# ### A line, or a curve that levels off?
#
# Drag the four keenest to the right. Which threshold stays put?

# %% tags=["same"]
figures.line_or_sigmoid()

# %% [markdown]
# As they go from 9 hours to 25, the line's threshold slides from 4.5 hours to 6.8. The curve on the right levels off at 1, so distant passes cost it almost nothing, and its threshold stays at 4.3.

# %% [markdown] tags=["slide"]
# ## From a score to a probability
#
# Keep the score, and squash it with the **sigmoid**:
#
# $$y = \sigma(s) = \frac{1}{1 + e^{-s}}, \qquad s = \mathbf{w}^\top \mathbf{x} + b$$
#
# Read $y$ as the probability of class 1. (In code, a data set's `.y` holds its labels.) It is above ½ just where $s > 0$, so the **decision boundary** $\mathbf{w}^\top \mathbf{x} + b = 0$ is straight: a line at right angles to $\mathbf{w}$.

# %% [markdown]
# Solve for the score and you get $s = \log \frac{y}{1 - y}$, the logarithm of the odds. That is all that **logistic regression** assumes: the log-odds are linear in the features.

# %% [markdown] tags=["slide"]
# ### Place the boundary by hand
#
# What does turning $\mathbf{w}$ do? Lengthening it? Changing $b$?

# %% tags=["same"]
figures.sigmoid_boundary()

# %% [markdown]
# Turning $\mathbf{w}$ turns the boundary, and $b$ slides it: with no bias it is stuck at the origin. Scaling both together leaves the boundary where it is and spreads the scores out, so the model grows more sure of itself. Each red line is the gap between a point's probability and its target. See how near you can get to the least possible cost, 0.184. Short lines help, and one that is nearly full length costs a great deal. That cost is the next topic.
#
# **Exercise 1.** Write `sigmoid(s)`. It takes an array of scores of any shape, and returns their probabilities in the same shape.


# %%
def sigmoid(s):
    """The probability of class 1 for every score in the array s."""
    return 1 / (1 + np.exp(-s))  # blank: the same shape as s


# %%
check(sigmoid)

# %% [markdown]
# To see your own curve, run `figures.sigmoid_boundary(sigmoid=sigmoid)`. If you are stuck on any exercise, each run of `hint` with its name gives one more hint.

# %%
hint("sigmoid")

# %% [markdown] tags=["slide"]
# ## What should a mistake cost?
#
# A point's target $t$ is its label, 0 or 1. The model gives that label the probability $y$ if $t = 1$, and $1 - y$ if $t = 0$. For independent points these multiply, to the **likelihood**:
#
# $$L = \prod_{p} y_p^{\,t_p} \, (1 - y_p)^{1 - t_p}$$
#
# To make $L$ large, make $-\frac{1}{P} \log L$ small. That is the **cross-entropy**:
#
# $$J = -\frac{1}{P} \sum_{p} \big[\, t_p \log y_p + (1 - t_p) \log (1 - y_p) \,\big]$$

# %% [markdown]
# So each point costs minus the log of the probability that its true class was given. Here is that cost for a model that is sure and right, one that shrugs, and two that are more and more sure and wrong.

# %%
np.round(-np.log([0.99, 0.5, 0.01, 0.0001]), 2)

# %% [markdown]
# Being too right costs nothing now, and being confidently wrong has no ceiling. The price is that no formula gives the best weights, as the normal equations did. We have to walk downhill, and for that we need the slope.

# %% [markdown] tags=["slide"]
# ### The slope is the error
#
# The sigmoid's slope is $\sigma' = y(1 - y)$. For one point's cost $J_p$, the chain rule gives
#
# $$\frac{\partial J_p}{\partial s} = \Big( \frac{1 - t}{1 - y} - \frac{t}{y} \Big) \, y (1 - y) = y - t$$
#
# Since $s = \mathbf{w}^\top \mathbf{x} + b$, the means over all points are
#
# $$\frac{\partial J}{\partial \mathbf{w}} = \frac{1}{P} \sum_p (y_p - t_p) \, \mathbf{x}_p, \qquad \frac{\partial J}{\partial b} = \frac{1}{P} \sum_p (y_p - t_p)$$

# %% [markdown]
# The errors $y - t$ are the red lines in the last figure. Each point pulls on the weights in proportion to how wrong it is.

# %% [markdown] tags=["slide"]
# ### Gradient descent
#
# The gradient points uphill, so step against it, again and again: $\mathbf{w} \leftarrow \mathbf{w} - \alpha \, \partial J / \partial \mathbf{w}$, where $\alpha$ is the **step size**.

# %% tags=["same"]
points, t = datasets.clouds([(-0.5, -0.5), (2, 1.2)], count=25, seed=3)
w, bias, step_size = np.zeros(2), 0.0, 1.0

for _ in range(1000):
    errors = logistic.sigmoid(points @ w + bias) - t
    w = w - step_size * np.mean(errors[:, None] * points, axis=0)
    bias = bias - step_size * np.mean(errors)

print(f"w = {w.round(1)}, b = {bias:.1f}")

# %% [markdown]
# `errors[:, None]` stands the errors in a column, so that each scales its own row of `points`. Those are the points from the last figure, and the result is what its **Best fit** button sets. The cross-entropy is a single bowl, so there is no false valley to get stuck in.

# %% [markdown] tags=["slide"]
# ## More than two classes
#
# Give each class its own weights and bias, and so its own score.
#
# A sigmoid on each makes $K$ separate **yes/no units**. That suits tags: a photo can show both a cat and a sofa.
#
# If exactly **one of $K$** is true, the outputs must compete. **Softmax** makes them positive, then shares out a total of 1:
#
# $$y_k = \frac{e^{s_k}}{e^{s_1} + e^{s_2} + \dots + e^{s_K}}, \qquad s_k = \mathbf{w}_k^\top \mathbf{x} + b_k$$

# %% [markdown] tags=["slide"]
# ### Scores in, probabilities out
#
# Where are all three equally likely? What does adding to every score change?

# %% tags=["same"]
figures.probe_scores()

# %% [markdown]
# Two classes tie along a straight boundary, and all three tie where the boundaries meet. Adding a number $c$ to every score changes nothing, because the factor $e^c$ cancels from top and bottom: **only differences between scores matter**. Switch to three sigmoids, and the outputs stop adding up to 1 and follow the slider.
#
# With two classes, softmax is the sigmoid of the difference between the scores.

# %%
print(logistic.softmax([-1, 1]).round(3))
print(logistic.sigmoid(1 - (-1)).round(3))

# %% [markdown] tags=["slide"]
# ### Overflow
#
# No float can hold $e^{s}$ once $s$ reaches 710, and $e^{-746}$ rounds to 0.

# %% tags=["same"]
s = np.array([1000.0, 1001.0, 999.0])

with np.errstate(over="ignore"):
    print("as they are:", np.exp(s))
print("less 1001:  ", np.exp(s - 1001).round(3))

# %% [markdown] tags=["same"]
# A shift is free, so subtract the point's largest score first.

# %% [markdown]
# Then the largest exponential is exactly 1: nothing overflows, and the sum cannot be 0.
#
# With many points, each row needs a number of its own. `sum`, `max` and `mean` work along the rows with `axis=1`, and `keepdims=True` leaves the results in a column, so that each meets its own row. Here every row loses its mean.

# %%
rows = np.array([[1.0, 2.0, 6.0], [10.0, 20.0, 30.0]])
means = rows.mean(axis=1, keepdims=True)
print(rows.mean(axis=1).shape, "without keepdims, and", means.shape, "with it")
print(rows - means)

# %% [markdown]
# **Exercise 2.** Write `softmax(scores)`. `scores` has shape `(P, K)`, one row for each point. Return probabilities of the same shape, with every row summing to 1. It must work for scores of any size, even when one row is near 1000 and another near −1000.


# %%
def softmax(scores):
    """Each row of scores, (P, K), as a probability distribution."""
    shifted = scores - scores.max(axis=1, keepdims=True)  # blank: in each row, the largest is now 0
    positive = np.exp(shifted)  # blank: all above 0, in the same order
    return positive / positive.sum(axis=1, keepdims=True)  # blank: rows that sum to 1


# %%
check(softmax)

# %% [markdown]
# Your function draws the bars below. Try summing along the other axis, run both cells again, and see what becomes of the distribution.

# %%
figures.probe_scores(softmax=softmax)

# %%
show_source(logistic.softmax, after="softmax")

# %% [markdown] tags=["slide"]
# ## All the points at once
#
# Put the classes' weights in the columns of $W$, and add the biases to every row:
#
# $$\underset{(P,\,K)}{S} = \underset{(P,\,N)}{X} \; \underset{(N,\,K)}{W} + \mathbf{b}^\top, \qquad Y = \operatorname{softmax}(S)$$
#
# A label becomes a **one-hot** row of $T$: 1 for the true class, 0 for the rest. The cross-entropy still charges for the true class alone:
#
# $$J = -\frac{1}{P} \sum_{p} \sum_{k} T_{pk} \log Y_{pk}$$

# %% [markdown]
# Here are three clouds of 50 points, and a model that knows nothing yet. It gives every class ⅓, so it costs $\log 3$. A cost above that is worse than not looking at the point.

# %%
X, labels = datasets.clouds([(1, 1), (4, 1.5), (2, 4)], count=50, spread=0.8)
T = logistic.one_hot(labels)
W, b = np.zeros((2, 3)), np.zeros(3)

print("labels:", labels[[0, 50, 149]])
print(T[[0, 50, 149]])
print(f"cost: {logistic.cross_entropy(X @ W + b, T):.3f}")

# %% [markdown]
# **Exercise 3.** Write `one_hot(labels, K)`. `labels` holds $P$ whole numbers from 0 to $K - 1$, though not every class need occur. Return $T$, of shape `(P, K)`.


# %%
def one_hot(labels, K):
    """A row for each label, with 1 in that label's column and 0 elsewhere."""
    return np.eye(K)[labels]  # blank: shape (P, K); a loop is fine too


# %%
check(one_hot)

# %% [markdown] tags=["slide"]
# ### The cost, straight from the scores
#
# Say the scores are $(1000, 0)$ and the second class is true. Its probability rounds to 0, and its log is infinite. So take the log of softmax on paper. One point costs
#
# $$-\log y_{\text{true}} = \log \Big( \sum_k e^{s_k} \Big) - s_{\text{true}}$$
#
# Shift the scores first, in both terms, and this is always finite: here it is 1000.

# %% [markdown]
# **Exercise 4.** Write `cross_entropy(scores, T)`. Both have shape `(P, K)`, and `T` is one-hot. Return one number, the mean cost of the points. It must be right for scores of any size, including that example.


# %%
def cross_entropy(scores, T):
    """The mean, over the rows, of minus the log of the true class's probability."""
    shifted = scores - scores.max(axis=1, keepdims=True)  # blank: as in softmax
    log_totals = np.log(np.exp(shifted).sum(axis=1))  # blank: the formula's first term, (P,)
    true_scores = (shifted * T).sum(axis=1)  # blank: its second term, (P,)
    return np.mean(log_totals - true_scores)  # blank: one number


# %%
check(cross_entropy)

# %% [markdown] tags=["slide"]
# ## Training
#
# Three clouds, and 200 steps from zero. Press **Play**. Which settles first, the cost or the count of right points?

# %% tags=["same"]
figures.training()

# %% [markdown]
# The boundaries start out through the origin, and slide into the gaps as the biases grow. From step 75 to step 200 the count gains only two points, while the cost falls by a third, because the model is still growing surer of the points it has right. A count moves in jumps and has no slope to follow, which is why we descend the cross-entropy and not the number of mistakes.

# %% [markdown] tags=["slide"]
# ### The gradient
#
# One point costs $\log \big( \sum_j e^{s_j} \big) - \sum_j t_j s_j$. Differentiate by the score $s_k$:
#
# $$\frac{e^{s_k}}{\sum_j e^{s_j}} - t_k = y_k - t_k$$
#
# The weight $W_{nk}$ enters only $s_k$, multiplied by $x_n$. The bias $b_k$ enters it multiplied by 1. Average over the points:
#
# $$\frac{\partial J}{\partial W} = \frac{1}{P} X^\top (Y - T), \qquad \frac{\partial J}{\partial \mathbf{b}} = \text{the mean row of } (Y - T)$$

# %% [markdown]
# Entry $(n, k)$ of that matrix product is $\sum_p X_{pn} (Y_{pk} - T_{pk})$: feature $n$ times the error in class $k$, summed over the points.
#
# Least squares has a gradient of the same form, features times errors. The likeness ends there. Its predictions are linear in $W$, so setting its gradient to zero gives linear equations. Here $Y$ has passed through softmax, and the costs and the best weights are different.
#
# **Exercise 5.** Write `gradient(X, T, W, b)`, for shapes `(P, N)`, `(P, K)`, `(N, K)` and `(K,)`. Return the two derivatives of the mean cross-entropy: by `W`, then by `b`, each shaped like the thing it belongs to. You may call `logistic.softmax`.


# %%
def gradient(X, T, W, b):
    """The derivatives of the mean cross-entropy by W, (N, K), and by b, (K,)."""
    Y = logistic.softmax(X @ W + b)  # blank: the probabilities, (P, K)
    by_weights = X.T @ (Y - T) / len(X)  # blank: (N, K)
    by_bias = (Y - T).mean(axis=0)  # blank: (K,)
    return by_weights, by_bias


# %%
check(gradient)

# %% [markdown]
# This run is trained by your gradient. Once it passes, break it on purpose: return zeros for the bias, or leave out the division by $P$.

# %%
figures.training(gradient=gradient)

# %%
show_source(logistic.gradient, softmax_cost.mean_pull, after="gradient")

# %% [markdown] tags=["slide"]
# ### A formula from a web page
#
# **Predict.** You will often see the gradient printed as $X^\top (T - Y) / P$, next to the rule "subtract the gradient". What happens to the cost if you do both?
#
# <details><summary>Answer</summary>
#
# It climbs. $X^\top (T - Y) / P$ is the gradient of the mean log-likelihood, which we want large. Either add that, or subtract $X^\top (Y - T) / P$.
#
# </details>

# %% [markdown] tags=["slide"]
# ### Never trust a gradient: measure it
#
# Nudge one weight each way, and divide the change in cost by the distance.

# %% tags=["same"]
nudge = np.zeros((2, 3))
nudge[0, 1] = 1e-5
rise = logistic.cost(X, T, W + nudge, b) - logistic.cost(X, T, W - nudge, b)
Y = logistic.softmax(X @ W + b)

print(f"measured:     {rise / 2e-5:+.5f}")
print(f"with Y - T:   {(X.T @ (Y - T) / len(X))[0, 1]:+.5f}")
print(f"with T - Y:   {(X.T @ (T - Y) / len(X))[0, 1]:+.5f}")

# %% [markdown]
# This check by **finite differences** needs only the cost, so it settles the sign whoever printed what. Try another entry, or random weights. It takes two costs for every weight, which is too slow for training and just right for testing.

# %% [markdown] tags=["slide"]
# ### A classifier in one object
#
# The object's `fit` runs gradient descent and keeps $W$ and $\mathbf{b}$. `predict` picks the largest score.

# %% tags=["same"]
model = logistic.SoftmaxClassifier(
    solver="gradient_descent",
    step_size=0.3,
    steps=200,
    l2=0,
    standardize=False,
).fit(X, labels)

print(model.message_)
print(model.predict_proba([[3, 2]]).round(2), model.predict([[3, 2]]))

# %% [markdown]
# That is the run from the training figure. The point $(3, 2)$ gets three probabilities, and goes to class 1. Left to itself, `SoftmaxClassifier` uses a faster solver, L-BFGS, which also learns how the cost curves and needs no step size. The settings `l2` and `standardize` are cures for troubles that come next. To read its code, run `show_source(logistic.SoftmaxClassifier)`.

# %% [markdown] tags=["slide"]
# ## Four ways to go wrong
#
# **1. The step size.** How large can $\alpha$ be before the cost jumps about? Does the accuracy warn you?

# %% tags=["same"]
figures.descent_trouble("overlapping")

# %% [markdown]
# The right panel shows the length $\|W\|$, the root of the sum of the squares of all the weights. At $\alpha = 0.001$ the cost hardly moves in 100 steps. At 1 it settles at 0.317, with 85% of the points right. At 30 the steps overshoot and the cost thrashes, yet more than 80% are still right. **Watch the cost, not only the accuracy.**
#
# This is also why the cost is a mean. Summed over these 150 points, its gradient would be 150 times longer, and a sensible $\alpha$ of 0.2 would act as that 30.

# %% [markdown] tags=["slide"]
# ### 2. The scale of the features
#
# The same clouds, with $x_2$ in centimetres and $x_1$ in metres. Find a good $\alpha$.

# %% tags=["same"]
figures.descent_trouble("unscaled", step_size=0.1)

# %% [markdown]
# There is none. A feature 100 times larger makes the cost bend 10,000 times more sharply along its weights. A step small enough for $x_2$ leaves the weights of $x_1$ near zero, so the two lower clouds stay mixed up. Tick **standardise**, which centres each feature and divides it by its standard deviation, and $\alpha = 1$ works again.

# %% [markdown] tags=["slide"]
# ### 3. Classes that are too easy
#
# **Predict.** The classes do not overlap, and the boundaries already get every point right. If gradient descent carries on, where do the weights settle?
#
# <details><summary>Answer</summary>
#
# Nowhere. Doubling $W$ and $\mathbf{b}$ keeps the boundaries and makes every right answer surer, so it always lowers the cost. The cost nears 0 without reaching it, and there is no minimiser.
#
# </details>

# %% [markdown] tags=["slide"]
# ### Separable data
#
# Does $\|W\|$ level off? Now raise $\lambda$, a penalty on large weights.

# %% tags=["same"]
figures.descent_trouble("separable", step_size=3)

# %% [markdown]
# With no penalty the length creeps up for ever, and the model heads for a certainty that 150 points cannot justify. With $\lambda = 0.01$ it settles at 2.9, and every point is still right.

# %% [markdown] tags=["slide"]
# ### The L2 penalty
#
# Charge for large weights, and there is always a best $W$. Here $\|W\|^2$ is the sum of the squares of all its entries:
#
# $$J_\lambda = J + \frac{\lambda}{2} \|W\|^2, \qquad \frac{\partial J_\lambda}{\partial W} = \frac{\partial J}{\partial W} + \lambda W$$
#
# Every step now shrinks the weights a little. The bias goes free, so that it does not matter where the origin is.

# %% [markdown]
# **Exercise 6.** Write `descent_step(X, T, W, b, step_size, l2)`: one step of gradient descent on $J_\lambda$, where `step_size` is $\alpha$ and `l2` is $\lambda$. The shapes are as in `gradient`, and you may call `logistic.gradient(X, T, W, b)`. Return the new `W` and the new `b`, and leave the old arrays as they were.


# %%
def descent_step(X, T, W, b, step_size, l2):
    """W and b after one step down the penalised cost."""
    by_weights, by_bias = logistic.gradient(X, T, W, b)  # blank: without the penalty
    new_W = W - step_size * (by_weights + l2 * W)  # blank: (N, K)
    new_b = b - step_size * by_bias  # blank: (K,)
    return new_W, new_b


# %%
check(descent_step)

# %% [markdown] tags=["slide"]
# ### Move the clouds
#
# Drag a cloud, and the model refits. Can you bend a boundary? What does $\lambda$ change?

# %% tags=["same"]
figures.moving_clouds()

# %% [markdown]
# The penalty mostly changes how sure the model is, and much less where the boundaries lie. No arrangement bends one. Press **In a row**: no single yes/no unit could cut the middle cloud from both its neighbours, but with softmax it only has to beat each in turn, and gets a strip of its own.

# %% [markdown] tags=["slide"]
# ### 4. What a line cannot do
#
# Each class has two opposite corners, a pattern called XOR. Does any setting help?

# %% tags=["same"]
figures.descent_trouble("XOR")

# %% [markdown]
# None does. At best the cost stays at $\log 2 = 0.693$, the cost of tossing a coin, and this time training is not to blame. A class wins where it beats every rival, and each of those contests is a straight cut, so its region is *convex*: it holds the line between any two of its points. A region that holds two opposite corners holds the middle too, and the classes cannot both have the middle.

# %% [markdown] tags=["slide"]
# ### Change the features, not the classifier
#
# The product $x_1 x_2$ is positive in two corners and negative in the other two.

# %% tags=["same"]
corners = [(-1.5, -1.5), (-1.5, 1.5), (1.5, 1.5), (1.5, -1.5)]
xor, corner = datasets.clouds(corners, count=30, spread=0.55)
parity = corner % 2

for features in (xor, np.c_[xor, xor[:, 0] * xor[:, 1]]):
    model = logistic.SoftmaxClassifier().fit(features, parity)
    right = model.accuracy(features, parity)
    print(f"{features.shape[1]} features: {right:.0%} right")

# %% [markdown]
# A boundary that is flat in three features is curved in the original two. As in the earlier lessons, much depends on which numbers describe a point.

# %% [markdown] tags=["slide"]
# ## Is it any good?
#
# Judge a model on points **held out** from training. Here are real penguins.

# %% tags=["same"]
penguins = datasets.penguins()
two = penguins.X[:, [1, 3]]  # bill depth and body mass
split = logistic.train_test_split(two, penguins.y)
X_train, X_test, train_labels, test_labels = split

model = logistic.SoftmaxClassifier().fit(X_train, train_labels)
print(f"held out: {model.accuracy(X_test, test_labels):.0%} right")
print(model.classes_)
print(logistic.confusion_matrix(test_labels, model.predict(X_test)))

# %% [markdown]
# Accuracy on the training points flatters a model, since it was fitted to their accidents too. So a quarter of each species was set aside first. Four out of five sounds respectable, until you read the table under it.
#
# That is the **confusion matrix**: a row for each true class, a column for each predicted one, and the right answers on the diagonal. Its middle row says that all 17 Chinstraps were called Adelie. The accuracy hid the loss of a whole species.
#
# **Exercise 7.** Write `confusion_matrix(true, predicted, K)`. Both arrays hold $P$ whole numbers from 0 to $K - 1$, though not every class need occur. Return a `(K, K)` array whose entry `[i, j]` counts the points of true class `i` that were predicted as `j`.


# %%
def confusion_matrix(true, predicted, K):
    """Counts, with a row for each true class and a column for each predicted one."""
    return np.eye(K)[true].T @ np.eye(K)[predicted]  # blank: shape (K, K); a loop is fine too


# %%
check(confusion_matrix)

# %% [markdown] tags=["slide"]
# ### Which two numbers name a penguin?
#
# This pair finds the Chinstraps. Change each in turn: which one do they need?

# %% tags=["same"]
figures.table_classifier(all_features=False)

# %% [markdown]
# Bill length: without it, Chinstraps and Adelies overlap. Flipper and bill length get 82 of the 86 held-out birds right, and all four features get all 86. Do not read that as perfection, since 86 birds is a small test. And if you use the held-out rows to choose features or $\lambda$, as you just did, you need fresh ones for an honest final figure.

# %% [markdown]
# ## Your own data
#
# Bring a CSV, TSV or xlsx file with a row for each example, some columns of numbers, and a column of classes. Change the path below, or run the cell and use its button.

# %%
own = figures.OwnFile(datasets.path("penguins.csv"))
own

# %% [markdown]
# Set `label` to the name of your column of classes. If you have none, lesson 6 can still map your table. Read the report: it says which rows and columns were used, and which were left out.

# %%
table = datasets.load_table(own.path, label="species")

# %% [markdown]
# Which of your classes get mistaken for each other, and how much is lost with only two features? The figure starts on a telling pair, and with more than ten features it also offers blends of them all. When the model learns from more features than are shown, a dot can lie in another class's region and still be classified rightly, so trust the rings and the matrix. With a small table only a few rows are held out, and the accuracy is rough.

# %%
figures.table_classifier(table)

# %% [markdown] tags=["slide"]
# ## Summary
#
# - Scores are linear, $S = XW + \mathbf{b}^\top$, so boundaries are straight.
# - Softmax turns each row of scores into a distribution. Shift it first.
# - Cross-entropy is minus the mean log-likelihood. Its gradient is $X^\top (Y - T) / P$.
# - Standardise, penalise the weights, and watch the cost.
# - Judge on held-out points, with a confusion matrix.

# %%
progress(5)

# %% [markdown]
# All of this needed somebody to label every point. Next the labels are taken away, and the classes have to show themselves: [6. Self-organizing maps](06_self_organizing_maps.ipynb).
