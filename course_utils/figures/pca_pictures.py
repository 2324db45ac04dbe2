"""Lesson 04: bases learned from digits and from the blocks of a photo."""

from functools import lru_cache, partial

import numpy as np

from course_utils import datasets
from course_utils.explorer import Explorer, Panel, Sheet, choice, slider
from course_utils.explorer.style import DATA, DECODED, ERROR, GUIDE, INK, SIGNED, WEIGHTS
from course_utils.figures.catalog import live
from course_utils.figures.common_marks import tiled
from course_utils.kernels import dct, pca

_SIDE = 9  # an 8×8 patch and the gap after it
_mosaic = partial(tiled, margins=(0, 1))


@live
def digit_directions() -> Explorer:
    """The digits' principal directions as pictures, beside the variance that K of them keep."""
    X = datasets.digits().X
    model = pca.fit(X)
    counts = np.arange(65)
    learned, pixels = (
        100 * (1 - errors / errors[0])
        for errors in map(pca.errors_by_count, (model.encode(X), X - model.mean))
    )
    sheet = Sheet()
    left, right = sheet.panels([1, 1.25], bare=[True, False])
    left.frame("the directions, in reading order", (8 * _SIDE, 8 * _SIDE))
    right.chart("variance kept", "numbers kept, K", "per cent", (0, 66), (0, 104))
    right.line(np.c_[counts, learned], DECODED, 3, name="learned")
    right.line(np.c_[counts, pixels], GUIDE, linestyle="--")
    right.label((13, 97), "K directions", DECODED)
    right.label((34, 52), "the K best pixels", GUIDE)

    def draw(K: int) -> str:
        _show_basis(left, model.basis, K, 8)
        right.line([(K, 0), (K, learned[K])], INK, 1, linestyle=":")
        right.dots((K, pixels[K]), GUIDE, 8)
        right.dots((K, learned[K]), DECODED, 11, "s", name="kept")
        return (
            f"With K = {K}, the principal directions keep {learned[K]:.1f}% of the variance, "
            f"and the best pixels {pixels[K]:.1f}%."
        )

    return Explorer(
        sheet,
        draw,
        controls={"K": slider("numbers kept, K", 10, 1, 64)},
        play=8,
        alt="The 64 principal directions of the digits as small pictures: broad strokes first, "
        "speckle last. The variance kept rises steeply, to 74% at ten directions and 90% at 21.",
    )


@live
def digits_rebuilt() -> Explorer:
    """Ten digits rebuilt from K numbers each, over directions learned from the other digits."""
    X = datasets.digits().X
    unseen, model = X[:10], pca.fit(X[10:])
    W = model.encode(unseen)
    sheet = Sheet(400)
    rows = [sheet.panel(150, 14 + 84 * row, 800, 80).frame("", (9, 90)) for row in range(4)]
    names = sheet.panel(0, 14, 150, 336)
    names.set_ylim(3.5, -0.5)
    names.set_axis_off()
    for row, (text, color) in enumerate(
        (("original", DATA), ("K weights", WEIGHTS), ("rebuilt", DECODED), ("what is lost", ERROR))
    ):
        names.label((0.5, row), text, color)
    gaps = np.full((_SIDE, 10 * _SIDE, 4), 255, np.uint8)  # white, and clear over each tile
    gaps[..., 3] = _mosaic(np.zeros((10, 64)), 10, gap=255)
    rows[0].picture(_mosaic(unseen, 10), (0, 16), "gray_r")

    def draw(K: int) -> str:
        kept = W * (np.arange(64) < K)
        rebuilt = model.decode(kept)
        rows[1].picture(_mosaic(kept, 10), (-25, 25), SIGNED)
        rows[2].picture(_mosaic(rebuilt, 10), (0, 16), "gray_r", name="rebuilt")
        rows[3].picture(_mosaic(np.abs(unseen - rebuilt), 10), (0, 16), "Reds")
        for panel in (rows[1], rows[3]):
            panel.picture(gaps)
        if K == 0:
            return "With no numbers at all, every digit comes back as the mean digit."
        off = np.abs(unseen - rebuilt).mean()
        return f"Rebuilt from {K} of 64 numbers, a pixel is off by {off:.1f} of 16 on average."

    return Explorer(
        sheet,
        draw,
        controls={"K": slider("numbers kept, K", 10, 0, 64)},
        play=6,
        alt="The digits 0 to 9, their first K weights, the digits rebuilt from those, and the ink "
        "that is lost. They start as one blurred mean digit, and most can be read by K = 10.",
    )


@live
def learned_patches() -> Explorer:
    """Patches learned from a photo beside the DCT's, and which basis loses less."""
    sheet = Sheet(420)
    left, middle, right = sheet.panels([1, 1, 1.15], bare=[True, True, False])
    left.frame("learned from the photo", (5 * _SIDE, 4 * _SIDE))
    middle.frame("the DCT's, best first", (5 * _SIDE, 4 * _SIDE))
    right.chart("PCA's lead over the DCT", "weights per block, K", "dB", (0, 21), (-1.8, 1.8))
    right.line([(0, 0), (21, 0)], INK, 1)
    right.label((10.5, 1.5), "━ the same K in each block", INK)
    right.label((10.5, -1.55), "╍ the largest weights", GUIDE)
    counts = np.arange(1, 21)

    def draw(K: int, photo: str) -> str:
        learned, cosines, fixed, largest = _contest(photo)
        _show_basis(left, learned[:, :20], K, 4)
        _show_basis(middle, cosines[:, :20], K, 4)
        right.line(np.c_[counts, fixed[counts]], INK, 3)
        right.line(np.c_[counts, largest[counts]], GUIDE, linestyle="--")
        right.dots((K, fixed[K]), INK, 10, name="fixed")
        right.dots((K, largest[K]), GUIDE, 10, "D", name="largest")
        return (
            f"With the same patches in every block, K = {K}, {_verdict(fixed[K])}.\n"
            f"With as many weights, but the largest ({K / 64:.0%} of all), {_verdict(largest[K])}."
        )

    return Explorer(
        sheet,
        draw,
        controls={
            "K": slider("weights per block, K", 13, 1, 20),
            "photo": choice("photo", datasets.PHOTOS),
        },
        alt="Patches learned from a photo look much like the DCT's: flat, then slow waves, then "
        "faster ones. PCA leads a little with fixed patches, and trails with the largest weights.",
    )


@lru_cache(maxsize=len(datasets.PHOTOS))
def _contest(photo: str) -> tuple[np.ndarray, ...]:
    """Both bases, best patch first, and PCA's lead in dB by K under each rule for what to keep."""
    blocks = dct.to_blocks(datasets.photo(photo))
    model = pca.fit(blocks)
    ours, theirs = model.encode(blocks), (blocks - model.mean) @ dct.basis()
    leads = [
        10 * np.log10(pca.errors_by_count(theirs, rule)[:-1] / pca.errors_by_count(ours, rule)[:-1])
        for rule in (False, True)
    ]
    return model.basis, dct.basis()[:, np.argsort(-theirs.var(axis=0))], *leads


def _verdict(lead: float) -> str:
    return f"{'PCA' if lead > 0 else 'the DCT'} wins by {abs(lead):.2f} dB"


def _show_basis(panel: Panel, C: np.ndarray, K: int, across: int) -> None:
    """The columns of `C` as grey patches, each at full contrast, with all but K of them faded."""
    shades = 0.5 + 0.38 * C.T / np.abs(C.T).max(axis=1, keepdims=True)
    shades[K:] = 0.8 + 0.2 * shades[K:]
    panel.picture(_mosaic(shades, across, gap=1), (0, 1), name="patches")
