import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.fft import dctn
from skimage.util import view_as_blocks
from sklearn.decomposition import PCA

from course_utils import datasets, figures


def points(explorer, name):
    return explorer.drawn(name).get_xydata()


def test_the_error_of_a_line_is_the_variance_across_it():
    explorer = figures.best_line()
    covariance = np.cov(datasets.penguins().X[:, [2, 0]].T, bias=True)
    degrees, errors = points(explorer, "curve").T
    across = np.c_[-np.sin(np.radians(degrees)), np.cos(np.radians(degrees))]
    assert_allclose(errors, np.sum(across @ covariance * across, axis=1))
    explorer.set(angle=15)
    assert points(explorer, "lost")[1, 1] == pytest.approx(np.linalg.eigvalsh(covariance)[0], 0.01)
    assert np.arctan2(*points(explorer, "line")[1, ::-1]) == pytest.approx(np.radians(15))
    explorer.set(cloud="stretched round")
    assert_allclose(points(explorer, "curve")[:, 1], np.trace(covariance) / 2)


def test_a_wrong_line_error_does_not_add_up():
    explorer = figures.best_line(line_error=lambda X, c: np.mean((X - np.outer(X @ c, c)) ** 2))
    assert "and do not" in explorer.caption
    assert_allclose(points(explorer, "curve") * (1, 2), points(figures.best_line(), "curve"))


def test_the_variance_kept_is_scikit_learns():
    explorer = figures.digit_directions()
    kept = 100 * PCA().fit(datasets.digits().X).explained_variance_ratio_.cumsum()
    assert_allclose(points(explorer, "learned")[1:, 1], kept)
    explorer.set(K=21)
    assert_allclose(points(explorer, "kept"), [(21, kept[20])])
    assert kept[19] < 90 < kept[20]


@pytest.mark.parametrize("K", [1, 10, 64])
def test_digits_are_rebuilt_over_a_basis_that_never_saw_them(K):
    X, explorer = datasets.digits().X, figures.digits_rebuilt()
    model = PCA(K, svd_solver="full").fit(X[10:])
    seven = model.inverse_transform(model.transform(X[7:8])).reshape(8, 8).clip(0, 16)
    explorer.set(K=K)
    ink = 16 * (1 - explorer.drawn("rebuilt").pixels[:8, 63:71, 0] / 255)
    assert_allclose(ink, seven, atol=0.15)


def test_pca_wins_with_fixed_patches_and_loses_with_the_largest_weights():
    blocks = view_as_blocks(datasets.photo("camera"), (8, 8)).reshape(-1, 8, 8)
    blocks = blocks - blocks.mean(axis=0)
    cosines = dctn(blocks, axes=(1, 2), norm="ortho").reshape(-1, 64) ** 2
    learned = PCA().fit_transform(blocks.reshape(-1, 64)) ** 2
    fixed = [np.sort(squares.sum(axis=0))[:-13].sum() for squares in (cosines, learned)]
    largest = [np.sort(squares, None)[: -13 * len(blocks)].sum() for squares in (cosines, learned)]
    explorer = figures.learned_patches()
    for name, (theirs, ours) in {"fixed": fixed, "largest": largest}.items():
        assert_allclose(points(explorer, name), [(13, 10 * np.log10(theirs / ours))])
    assert "PCA wins by 0.17" in explorer.caption
    assert "the DCT wins" in explorer.caption
