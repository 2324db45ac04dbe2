import numpy as np
import pytest
from matplotlib import colormaps
from numpy.testing import assert_allclose
from scipy.fft import dctn, idctn
from skimage.util import view_as_blocks
from sklearn.decomposition import PCA

from course_utils import datasets, figures
from course_utils.explorer.marks import Picture


def points(explorer, name):
    return explorer.drawn(name).get_xydata()


def assert_shows_patches(picture, patches):
    """Each 8×8 tile of the picture is its patch, up to sign and contrast."""
    grid = picture.pixels.reshape(len(picture.pixels) // 9, 9, -1, 9).swapaxes(1, 2)
    tiles = grid[..., :8, :8].reshape(-1, 64)[: len(patches)] - 127.5
    cosines = np.sum(tiles * patches, axis=1) / np.linalg.norm(tiles, axis=1)
    assert_allclose(np.abs(cosines), 1, atol=0.001)


def test_the_error_of_a_line_is_the_variance_across_it():
    explorer = figures.best_line()
    covariance = np.cov(datasets.penguins().X[:, [2, 0]].T, bias=True)
    degrees, errors = points(explorer, "curve").T
    across = np.c_[-np.sin(np.radians(degrees)), np.cos(np.radians(degrees))]
    assert_allclose(errors, np.sum(across @ covariance * across, axis=1))
    explorer.set(angle=15)
    assert points(explorer, "lost")[1, 1] == pytest.approx(np.linalg.eigvalsh(covariance)[0], 0.01)
    assert np.arctan2(*points(explorer, "line")[1, ::-1]) == pytest.approx(np.radians(15))
    lost = points(explorer, "lost")[1, 1]
    assert f"loses {lost:.1f} and keeps {np.trace(covariance) - lost:.1f}." in explorer.caption
    assert "should add up" not in explorer.caption
    written = [label.get_text() for label in explorer.scene.sheet.axes[1].texts]
    assert f"total variance, {np.trace(covariance):.1f}" in written
    assert np.arctan2(*explorer.gestures[0].spot()[::-1]) == pytest.approx(np.radians(15))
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


def test_k_directions_are_shown_and_set_against_the_k_best_pixels():
    X, explorer = datasets.digits().X, figures.digit_directions()
    explorer.set(K=12)
    model = PCA(12, svd_solver="full").fit(X)
    assert_shows_patches(explorer.drawn("patches"), model.components_)
    faded = explorer.drawn("patches").pixels.reshape(8, 9, 8, 9).min(axis=(1, 3)) > 200
    assert faded.ravel().tolist() == [False] * 12 + [True] * 52
    pixels = np.sort(X.var(axis=0))[-12:].sum() / X.var(axis=0).sum()
    assert f"keep {model.explained_variance_ratio_.sum():.1%} of" in explorer.caption
    assert f"the best pixels {pixels:.1%}" in explorer.caption


@pytest.mark.parametrize("K", [1, 10, 64])
def test_digits_are_rebuilt_over_a_basis_that_never_saw_them(K):
    X, explorer = datasets.digits().X, figures.digits_rebuilt()
    model = PCA(K, svd_solver="full").fit(X[10:])
    seven = model.inverse_transform(model.transform(X[7:8])).reshape(8, 8).clip(0, 16)
    explorer.set(K=K)
    ink = 16 * (1 - explorer.drawn("rebuilt").pixels[:8, 63:71, 0] / 255)
    assert_allclose(ink, seven, atol=0.15)
    off = np.abs(model.inverse_transform(model.transform(X[:10])) - X[:10]).mean()
    assert f"from {K} of 64 numbers, a pixel is off by {off:.1f} of 16" in explorer.caption


def test_beside_a_rebuilt_digit_are_its_original_its_weights_and_what_is_lost():
    X, explorer = datasets.digits().X, figures.digits_rebuilt()
    explorer.set(K=6)
    model = PCA(6, svd_solver="full").fit(X[10:])
    (w,) = model.transform(X[7:8])
    lost = np.abs(X[7] - model.inverse_transform([w])[0])
    rows = {
        0: colormaps["gray_r"](X[7] / 16),
        1: colormaps["PuOr_r"](0.5 + np.pad(w, (0, 58)) / 50),
        3: colormaps["Reds"](lost / 16),
    }
    for row, expected in rows.items():
        picture = explorer.scene.sheet.axes[row].findobj(Picture)[0]
        assert_allclose(picture.pixels[:8, 63:71].reshape(64, 4) / 255, expected, atol=0.02)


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


@pytest.mark.parametrize("photo", ["camera", "coffee"])
def test_both_sets_of_patches_come_best_first(photo):
    explorer = figures.learned_patches()
    explorer.set(photo=photo, K=20)
    blocks = view_as_blocks(datasets.photo(photo), (8, 8)).reshape(-1, 8, 8)
    best = np.argsort(-dctn(blocks, axes=(1, 2), norm="ortho").var(axis=0), axis=None)[:20]
    patches = idctn(np.eye(64)[best].reshape(-1, 8, 8), axes=(1, 2), norm="ortho")
    learned, cosines = explorer.scene.sheet.findobj(lambda mark: mark.get_gid() == "patches")
    assert_shows_patches(learned, PCA().fit(blocks.reshape(-1, 64)).components_[:20])
    assert_shows_patches(cosines, patches.reshape(-1, 64))
