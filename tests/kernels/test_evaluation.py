import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_array_equal
from sklearn import metrics

from course_utils.kernels.logistic import accuracy, confusion_matrix, one_hot, train_test_split

words = st.sampled_from(["cat", "dog", "émeu"])


@given(st.lists(st.tuples(words, words), min_size=1))
def test_accuracy_and_confusion_match_scikit_learn(pairs):
    y, predicted = zip(*pairs, ("cat", "dog"), strict=True)
    order = ["dog", "yak", "émeu", "cat"]
    assert accuracy(y, predicted) == metrics.accuracy_score(y, predicted)
    assert_array_equal(confusion_matrix(y, predicted), metrics.confusion_matrix(y, predicted))
    expected = metrics.confusion_matrix(y, predicted, labels=order)
    assert_array_equal(confusion_matrix(y, predicted, order), expected)


def test_one_hot_follows_the_order_of_the_classes():
    assert one_hot([70, 3], classes=[10, 70, 3]).tolist() == [[0, 1, 0], [0, 0, 1]]
    assert one_hot([[True], [False]]).tolist() == [[0, 1], [1, 0]]


def test_a_split_shares_out_every_class_and_keeps_rows_with_their_labels():
    X, y = np.arange(51)[:, None], np.repeat(["a", "b", "c"], [40, 10, 1])
    X_train, X_test, y_train, y_test = train_test_split(X, y, test_share=0.6)
    assert y_test.tolist() == ["a"] * 24 + ["b"] * 6
    rows = np.r_[X_train, X_test][:, 0].astype(int)
    assert sorted(rows) == list(range(51))
    assert_array_equal(y[rows], np.r_[y_train, y_test])
    assert_array_equal(train_test_split(X, y, 0.6)[1], X_test)
    assert (train_test_split(X, y, 0.6, seed=1)[1] != X_test).any()


@pytest.mark.parametrize(
    ("size", "share", "held_out"),
    [(5, 0.25, 1), (6, 0.25, 2), (7, 0.25, 2), (10, 0.25, 3), (100, 0.29, 29), (3, 0.9, 2)],
)
def test_a_share_is_rounded_to_the_nearest_point_but_leaves_one_to_train_on(size, share, held_out):
    assert len(train_test_split(np.ones((size, 1)), ["a"] * size, share)[1]) == held_out


@pytest.mark.parametrize(
    "y",
    [
        [1, np.nan],
        [1, None],
        ["a", np.nan],
        ["a", " "],
        pd.Series(["a", None], dtype="string"),
        pd.Series(["a", None], dtype="category"),
        pd.Series([1, None], dtype="Int64"),
    ],
)
def test_a_missing_label_is_never_a_class(y):
    with pytest.raises(ValueError, match="y has a missing label, first at position 1"):
        one_hot(y)


@pytest.mark.parametrize(
    ("function", "arguments", "message"),
    [
        (one_hot, [np.eye(3)], "argmax"),
        (one_hot, [[]], "y has shape"),
        (one_hot, [["a", 1]], "y mixes words and numbers"),
        (one_hot, [[[1], [1, 2]]], "y .*one label per point"),
        (one_hot, [[1, 9], [1, 2]], "y holds 9, which is not among"),
        (one_hot, [[1], [1, 1]], "classes holds a label twice"),
        (one_hot, [np.arange(1001)], "limit is 1,000"),
        (one_hot, [np.arange(51_000) % 1000], "limited to 50,000,000"),
        (accuracy, [[1, 2], ["1", "2"]], "one holds words and the other numbers"),
        (accuracy, [[1, 2], [1]], "y has 2 labels for 1 points"),
        (confusion_matrix, [[1, 2], [1, 3], [1, 2]], "predicted holds 3"),
        (train_test_split, [[[0], [1]], [0, 0], 1], "test_share is 1"),
        (train_test_split, [[[0], [1]], [0, 0], 25], "test_share is 25"),
        (train_test_split, [[[0], [1]], [0, 1]], "No class of y is large enough"),
    ],
)
def test_bad_input_is_named(function, arguments, message):
    with pytest.raises(ValueError, match=message):
        function(*arguments)


def test_a_table_without_labels_is_named():
    with pytest.raises(ValueError, match="y is None"):
        train_test_split([[1], [2]], None)
