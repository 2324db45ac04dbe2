"""What lesson 06's figures draw, against the formulas written out and the lesson's claims."""

import numpy as np
import pytest
from matplotlib import colormaps
from numpy.linalg import norm
from numpy.testing import assert_allclose, assert_array_equal
from PIL import Image
from scipy import ndimage
from scipy.spatial.distance import cdist

from course_utils import datasets, figures
from course_utils.datasets import Table
from course_utils.explorer.controls import positions
from course_utils.figures import som_retraining
from course_utils.kernels import som
from tests.figures.test_every_figure import assert_legible

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning", "error::UserWarning")

COLORS = datasets.noisy_colors()
PENGUINS = datasets.penguins()
LEVEL = 1 / 255


def colors(explorer, name="map"):
    return explorer.drawn(name).pixels / 255


def shares(explorer, name, cmap="cividis"):
    """The numbers, from 0 to 1, behind a picture in false colour."""
    pixels = colors(explorer, name)
    scale = colormaps[cmap](np.linspace(0, 1, 256))
    return cdist(pixels.reshape(-1, 4), scale).argmin(axis=1).reshape(pixels.shape[:2]) / 255


def points(explorer, name):
    return explorer.drawn(name).get_xydata()


def nearest(weights, X):
    numbers = cdist(X, weights.reshape(-1, X.shape[1])).argmin(axis=1)
    return np.column_stack(np.unravel_index(numbers, weights.shape[:2]))


def patches(weights):
    """How many separate patches of the map are close to one of the four colours."""
    close = [norm(weights - color, axis=2) < 0.2 for color in datasets.COLORS.values()]
    return sum(ndimage.label(mask)[1] for mask in close)


@pytest.fixture(scope="module")
def trained():
    return som.SelfOrganizingMap((50, 50), shuffle=False).fit(COLORS)


def test_tiles_and_points_are_the_samples():
    explorer = figures.color_samples()
    explorer.set(noise=0.2)
    X = datasets.noisy_colors(noise=0.2)
    assert cdist(X, colors(explorer, "tiles").reshape(200, 3)).min(axis=1).max() < LEVEL
    assert_allclose(explorer.drawn("points").get_facecolor()[:, :3], X)


def test_one_update_follows_the_rule_stage_by_stage():
    explorer = figures.one_update()
    explorer.set(stage=0, color=(12, 9), sigma=1.5, alpha=0.6)
    before, green = colors(explorer), np.array([0, 1, 0])
    assert_allclose(colors(explorer, "sample")[0, 0], green)
    assert explorer.drawn("winner") is None
    (winner,) = nearest(before, green[None])
    omega = np.exp(-((np.dstack(np.indices((11, 13))) - winner) ** 2).sum(axis=2) / 4.5)
    explorer.set(stage=2)
    assert_array_equal(points(explorer, "winner")[0], winner[::-1])
    assert_allclose(shares(explorer, "Ω", "Purples"), omega, atol=0.02)
    assert_array_equal(colors(explorer), before)
    explorer.set(stage=3)
    assert_allclose(colors(explorer), before + 0.6 * omega[..., None] * (green - before), 0, LEVEL)


def test_one_update_says_how_near_the_winner_is_and_how_far_each_node_moves():
    explorer = figures.one_update()
    explorer.set(stage=1, color=(12, 9), sigma=2, alpha=0.6)
    before, green = colors(explorer), np.array([0, 1, 0])
    distances = norm(before - green, axis=2)
    assert_allclose(shares(explorer, "distances"), distances / np.sqrt(3), atol=0.02)
    row, column = np.argwhere(distances == distances.min())[0]
    assert f"row {row}, column {column}" in explorer.caption
    explorer.set(stage=2)
    assert "0.88 one step away and 0.32 three" in explorer.caption
    explorer.set(stage=2 + 1 / 3)
    assert_allclose(
        colors(explorer)[row, column], 0.8 * before[row, column] + 0.2 * green, 0, LEVEL
    )
    assert "the winner 20% of the way" in explorer.caption
    assert "one step away 18%, and one three steps away 6%" in explorer.caption
    assert positions(explorer.controls["stage"]) == pytest.approx([0, 1, 2, 7 / 3, 8 / 3, 3])


@pytest.mark.parametrize(
    ("figure", "wrong"),
    [
        (figures.one_update, lambda W, x, alpha, sigma: W + alpha * (x - W)),
        (figures.read_the_map, lambda W, x: som.best_matching_unit(W, x)[::-1]),
        (figures.read_the_map, lambda W, x: (-7, 1000)),
        (figures.map_borders, lambda W: som.u_matrix(W).T),
    ],
)
def test_a_wrong_answer_looks_wrong(figure, wrong):
    name = {figures.one_update: "map", figures.read_the_map: "decoded"}.get(figure, "U-matrix")
    explorer = figure(wrong)
    assert explorer.drawn("banner").get_text().startswith("Drawn with your")
    assert not np.array_equal(colors(explorer, name), colors(figure(), name))


def test_the_animation_shows_the_kernels_map_and_schedules(trained):
    explorer = figures.map_training()
    for epoch in (0, 1, 12, 30):
        explorer.set(epoch=epoch)
        assert_allclose(colors(explorer), trained.history_.weights[epoch], 0, LEVEL)
        t = max(epoch - 1, 0) / 29
        assert_allclose(points(explorer, "σ")[0], (epoch, 25 * (2 / 25) ** t))
        assert_allclose(points(explorer, "α")[0], (epoch, 0.1 * 0.1**t))
        said = f"{200 * epoch:,} updates: σ = {25 * (2 / 25) ** t:.1f}, α = {0.1 * 0.1**t:.3f}."
        assert said in explorer.caption
    assert patches(colors(explorer)) == 4


def test_the_animation_does_not_flash_and_saves_as_a_gif(tmp_path):
    explorer = figures.map_training()
    means = []
    for epoch in positions(explorer.controls["epoch"]):
        explorer.set(epoch=epoch)
        means.append(colors(explorer).mean(axis=(0, 1)))
    assert np.abs(np.diff(means, n=2, axis=0)).max() < 0.04
    explorer.save(tmp_path / "map.gif", width=240)
    with Image.open(tmp_path / "map.gif") as gif:
        assert gif.n_frames > 50


def test_a_colour_is_encoded_as_its_winner_and_decoded_as_that_node(trained):
    explorer = figures.read_the_map()
    explorer.set(color=(3, 9))
    ((row, column),) = nearest(trained.weights_, np.array([[1, 0.5, 0]]))
    assert_array_equal(points(explorer, "winner")[0], (column, row))
    assert_allclose(colors(explorer, "decoded")[0, 0], trained.weights_[row, column], 0, LEVEL)
    assert_array_equal(points(explorer, "samples")[:, ::-1], nearest(trained.weights_, COLORS))
    assert f"(1.00, 0.50, 0.00) is encoded as row {row}, column {column}." in explorer.caption
    assert f"off by {norm(trained.weights_[row, column] - (1, 0.5, 0)):.2f}." in explorer.caption


def test_borders_are_bright_and_the_marked_node_is_measured(trained):
    explorer = figures.map_borders()
    explorer.set(node=(24, 0))
    W = trained.weights_
    gap = norm(W[[0, 0, 1], [23, 25, 24]] - W[0, 24], axis=1).mean()
    assert f"row 0, column 24 is {gap:.3f}" in explorer.caption
    assert points(explorer, "winner").tolist() == [[24, 0]]
    assert np.corrcoef(shares(explorer, "U-matrix").ravel(), som.u_matrix(W).ravel())[0, 1] > 0.99


def test_a_narrow_start_gives_islands_and_a_wide_one_four_regions():
    explorer = figures.map_schedule()
    assert patches(colors(explorer)) > 4
    assert "0.009, topographic error 0.12" in explorer.caption  # the lesson quotes these
    explorer.set(first=25)
    assert "0.013, topographic error 0.00" in explorer.caption
    first = colors(explorer)
    explorer.set(seed=1)
    assert patches(first) == patches(colors(explorer)) == 4
    assert np.abs(first - colors(explorer)).mean() > 0.1
    lattice = som.SelfOrganizingMap((50, 50), seed=1).fit(COLORS)
    assert_allclose(colors(explorer), lattice.weights_, 0, LEVEL)
    misses = [cdist(COLORS, W.reshape(-1, 3)).min(axis=1).mean() for W in lattice.history_.weights]
    assert_allclose(points(explorer, "quantization error")[:, 1], np.minimum(misses, 0.3))
    twists = [som.topographic_error(W, COLORS) for W in lattice.history_.weights]
    assert_allclose(points(explorer, "topographic error"), list(enumerate(twists)))


@pytest.mark.parametrize(
    ("figure", "away", "back"),
    [
        (figures.map_schedule, {"seed": 2}, {"seed": 3}),
        (figures.map_unfolding, {"sigma": 3}, {"sigma": 4}),
        (figures.table_map, {"standardize": False}, {"standardize": True}),
    ],
)
def test_retraining_shows_pictures_and_can_be_interrupted(figure, away, back, monkeypatch):
    monkeypatch.setattr(som_retraining, "_SECONDS_PER_PICTURE", -1)
    explorer = figure()
    explorer.scene.start(explorer.values | away)
    explorer.scene.step()
    assert explorer.scene.unfinished
    assert explorer.scene.caption.startswith("Training")
    explorer.scene.start(explorer.values | back)
    monkeypatch.undo()
    fresh = figure()
    for each in (explorer, fresh):
        each.set(**away)
    assert_array_equal(explorer.frame(), fresh.frame())


def turned_over(explorer):
    """The share of the sheet's cells that face the other way from most."""
    W = points(explorer, "sheet").reshape(10, 10, 2)
    sides = np.stack([W[1:, :-1] - W[:-1, :-1], W[:-1, 1:] - W[:-1, :-1]], axis=-1)
    share = np.mean(np.linalg.det(sides) > 0)
    return min(share, 1 - share)


def test_a_twist_survives_a_narrow_neighbourhood_but_not_a_wide_one():
    explorer = figures.map_unfolding()
    assert turned_over(explorer) == 0
    miss = cdist(points(explorer, "data of chain"), points(explorer, "chain")).min(axis=1).mean()
    assert f"chain {miss:.3f}" in explorer.caption
    explorer.set(**explorer.presets["Twisted"])
    assert turned_over(explorer) > 0.3
    assert explorer.caption.endswith("and 0.03.")  # the lesson quotes this
    explorer.set(sigma=8)
    assert turned_over(explorer) == 0


def crossings(chain):
    """How many pairs of links cross: each has its ends on opposite sides of the other."""
    z = chain @ (1, 1j)
    sides = ((z - z[:-1, None]) / np.diff(z)[:, None]).imag
    straddles = sides[:, :-1] * sides[:, 1:] < 0
    return np.triu(straddles & straddles.T, 2).sum()


def test_a_crossed_start_is_one_loop_and_a_half_turned_sheet_among_the_data():
    explorer = figures.map_unfolding()
    explorer.set(start="crossed", epoch=0)
    assert crossings(points(explorer, "chain")) == 1
    assert turned_over(explorer) > 0.4
    for name in ("chain", "sheet"):
        assert np.abs(points(explorer, name)).max() < 1


def test_threads_join_each_node_to_its_lattice_neighbours():
    explorer = figures.map_unfolding()
    W = points(explorer, "sheet").reshape(10, 10, 2)
    assert_allclose(explorer.drawn("threads of sheet").get_segments(), [*W, *W.swapaxes(0, 1)])
    assert_allclose(explorer.drawn("threads of chain").get_segments(), [points(explorer, "chain")])


def test_the_ring_of_points_has_a_hole_and_the_chain_goes_round_it():
    explorer = figures.map_unfolding()
    explorer.set(data="ring")
    assert_allclose(norm(points(explorer, "data of chain"), axis=1), 0.8, atol=0.2)
    assert np.median(norm(points(explorer, "chain"), axis=1)) == pytest.approx(0.8, abs=0.05)


@pytest.mark.parametrize("standardize", [True, False])
def test_penguins_land_on_their_winners_beside_the_planes(standardize):
    explorer = figures.table_map()
    explorer.set(standardize=standardize)
    settings = {"method": "batch", "init": "pca", "standardize": standardize}
    W = som.SelfOrganizingMap((13, 13), **settings).fit(PENGUINS.X).weights_
    scale = PENGUINS.X.std(axis=0) if standardize else 1
    for k, species in enumerate(["Adelie", "Chinstrap", "Gentoo"]):
        winners = nearest(W / scale, PENGUINS.X[PENGUINS.y == species] / scale)
        assert_array_equal(points(explorer, f"class {k}").round()[:, ::-1], winners)
        assert explorer.drawn(f"name {k}").get_text() == species
    mass = W[..., 3]
    expected = (mass - mass.min()) / np.ptp(mass)
    assert_allclose(shares(explorer, "plane of body_mass_g"), expected, atol=0.02)
    span = explorer.drawn("span of body_mass_g").get_text()
    assert span == f"{mass.min():.0f} to {mass.max():.0f}"
    borders = som.u_matrix(W / scale)
    assert np.corrcoef(shares(explorer, "U-matrix").ravel(), borders.ravel())[0, 1] > 0.99
    error = som.topographic_error(W / scale, PENGUINS.X / scale)
    assert f"Topographic error {error:.2f}." in explorer.caption


def test_whole_numbers_get_no_decimals():
    years = 2007 + np.arange(90) % 3
    explorer = figures.table_map(Table(np.c_[years, years / 4], None, ["year", "quarter"]))
    assert explorer.drawn("span of year").get_text() == "2007 to 2009"
    assert explorer.drawn("span of quarter").get_text().startswith("501.75")


def test_units_and_labels_do_not_move_the_map():
    in_kilograms = Table(PENGUINS.X / [1, 1, 1, 1000], None, PENGUINS.feature_names)
    one, other = (shares(figures.table_map(table), "U-matrix") for table in (None, in_kilograms))
    assert_allclose(one, other, atol=0.02)


def made_up(rows, features, classes, name="{}"):
    rng = np.random.default_rng(0)
    y = np.arange(rows) % classes
    X = 3 * rng.normal(size=(classes, features))[y] + rng.normal(size=(rows, features))
    names = np.array([name.format(n) for n in range(max(classes, features))])
    return Table(X * 10.0 ** rng.integers(-6, 9, features), names[y], names[:features].tolist())


TABLES = {
    "1 standardised feature.": made_up(50, 1, 2),
    "10 rows": made_up(10, 2, 3),
    "1 row,": made_up(1, 3, 1),
    "of 100,000 rows": made_up(100_000, 3, 40),
    "100 standardised features": made_up(60, 100, 12, "Durée très longue, $x$ < 5 en <b>{}</b>"),
    "2,000 rows": made_up(2000, 2, 2000),
    "342 rows": Table(PENGUINS.X + 1.7e9, None, ["twice", "twice", "", "a\nb"]),
}


@pytest.mark.parametrize("said", TABLES)
def test_any_table_stays_legible(said):
    explorer = figures.table_map(TABLES[said])
    assert said in explorer.caption
    for end in (0, -1):
        explorer.set(**{name: positions(c)[end] for name, c in explorer.controls.items()})
        explorer.frame()
        assert_legible(explorer, explorer.values)


def test_pages_reach_every_feature_and_class():
    table = made_up(200, 9, 40, "$n_{}$")
    table.X[:, 0] = 7
    explorer = figures.table_map(table)
    features, classes = set(), set()
    for page in range(4):
        explorer.set(features=page, classes=page)
        features |= {name for name in table.feature_names if explorer.drawn(f"plane of {name}")}
        classes |= {explorer.drawn(f"name {place}").get_text() for place in range(10)}
        own = [points(explorer, f"class {k}") for k in range(10 * page, 10 * page + 10)]
        assert (sum(map(len, own)), len(points(explorer, "other classes"))) == (50, 150)
    assert (features, classes) == (set(table.feature_names), set(table.y))
    assert explorer.drawn("span of $n_0$").get_text() == "always 7", "the least telling comes last"


def test_a_page_is_labelled_with_its_first_and_last_member():
    controls = figures.table_map(made_up(40, 9, 20)).controls
    assert [label for label, _ in controls["classes"].options] == ["1 to 10", "11 to 20"]
    assert [label for label, _ in controls["features"].options[:2]] == ["1 to 4", "5 to 8"]


def test_of_very_many_classes_the_rarest_are_counted_as_one():
    y = np.r_[0:120, 21:120]
    explorer = figures.table_map(Table(np.c_[y], y, ["x"]))
    explorer.set(classes=9)
    assert [explorer.drawn(f"name {k}").get_text() for k in (8, 9)] == ["119", "21 others"]
    assert len(points(explorer, "class 99")) == 21


def test_a_table_with_nothing_to_map_says_so():
    explorer = figures.table_map(Table(np.full((5, 2), 0.1), None, ["a", "b"]))
    assert "all the same" in explorer.drawn("notice").get_text()
    with pytest.raises(TypeError, match=r"table is a ndarray\. Pass datasets\.load_table"):
        figures.table_map(PENGUINS.X)
    with pytest.raises(ValueError, match=r"table\.X holds NaN"):
        figures.table_map(Table(np.array([[np.nan]]), None, ["a"]))
