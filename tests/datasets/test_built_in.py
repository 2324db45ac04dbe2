import numpy as np
import pytest
from sklearn.datasets import load_digits

from course_utils import datasets


def test_digits_are_those_of_scikit_learn_by_either_route():
    X, y = load_digits(return_X_y=True)
    for table in datasets.digits(), datasets.load_table(datasets.path("digits.csv"), -1):
        np.testing.assert_array_equal(table.X, X)
        np.testing.assert_array_equal(table.y, y)


def test_an_unknown_photo_lists_the_known_ones():
    with pytest.raises(ValueError, match="'camera' or 'coffee' or 'chelsea'"):
        datasets.photo("dog")


def test_clouds_have_their_centres_and_spread():
    X, y = datasets.clouds([(0, 5), (-3, 1)], count=4000, spread=2)
    np.testing.assert_allclose(X[y == 1].mean(axis=0), (-3, 1), atol=0.1)
    np.testing.assert_allclose(X[y == 0].std(axis=0), 2, atol=0.1)


def test_noisy_colours_follow_the_seed_and_stay_colours():
    colours = datasets.noisy_colors(noise=1)
    assert (colours.min(), colours.max()) == (0, 1)
    np.testing.assert_array_equal(colours, datasets.noisy_colors(noise=1))
    assert (colours != datasets.noisy_colors(noise=1, seed=1)).any()
