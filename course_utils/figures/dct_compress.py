"""Lesson 03: a whole photo rebuilt from its largest weights."""

from collections.abc import Callable
from functools import cache

import numpy as np
from numpy.typing import ArrayLike

from course_utils.explorer import Explorer, StandIn, stops, switch
from course_utils.explorer.style import AMOUNT, DATA, DECODED, WEIGHTS
from course_utils.figures.catalog import live
from course_utils.figures.common_numbers import percent
from course_utils.figures.dct_patches import atlas
from course_utils.figures.dct_photo import (
    Block,
    BlockPicker,
    block_grid_shape,
    decibels,
    keep_slider,
    photo_sheet,
)
from course_utils.kernels import dct, neighbors
from course_utils.kernels.arguments import Array
from course_utils.kernels.ranking import RankedWeights, sizes_at


@live
def alike_neighbors(image: ArrayLike | None = None) -> Explorer:
    """Shuffle a photo's pixels: neighbours stop being alike, and the weights stop being small."""
    sheet, photo = photo_sheet(image, grey=True)
    shown = sheet.panel(14, 34, 210, 300).frame("the photo", photo.shape)
    pairs = sheet.panel(304, 34, 250, 300)
    pairs.plane("pairs of neighbours", "a pixel", "the next to its right", (0, 256))
    sizes = sheet.panel(650, 34, 286, 300)
    sizes.chart("sizes, largest first", "% of the numbers", "size", (0, 100), (0.1, 1500), "y")
    sizes.line(_profile(photo - 128.0), DATA, linestyle="--", name="pixels")
    sizes.label((60, 700), "╍ pixels − 128", DATA)
    sizes.label((60, 320), "━ weights", WEIGHTS)

    def draw(shuffle: float) -> str:
        mixed = neighbors.shuffled(photo, shuffle)
        W = RankedWeights(mixed).weights
        counts = np.log1p(neighbors.pair_counts(mixed))
        shown.picture(mixed, name="photo")
        pairs.picture(counts.T[::-1], (0, max(counts.max(), 1)), "Blues", name="pairs")
        sizes.line(_profile(W), WEIGHTS, 3, name="weights")
        small = np.count_nonzero(np.abs(W) < 5) / W.size
        return (
            f"With {percent(shuffle)} of the pixels shuffled, {small:.0%} of the weights are "
            "smaller than 5.\nThe pixel values themselves never change, only their places."
        )

    shares = (0, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.5, 0.7, 1)
    return Explorer(
        sheet,
        draw,
        controls={"shuffle": stops("pixels shuffled", {percent(s): s for s in shares}, 0)},
        play=3,
        alt="In a photo, pairs of neighbouring pixels crowd along the diagonal, and most weights "
        "are far smaller than the pixels. Shuffling the pixels destroys both effects.",
    )


def _profile(values: Array) -> Array:
    """Points on the curve of magnitude, largest first, against percentage of the values."""
    shares = np.linspace(0, 1, 120) ** 2
    return np.c_[100 * shares, sizes_at(values, shares, least=0.01)]


@live
def compression(
    image: ArrayLike | None = None,
    keep: float = 0.05,
    keep_largest: Callable[[Array, float], ArrayLike] | None = None,
) -> Explorer:
    """A grey or colour photo beside its reconstruction from a share of its DCT weights."""
    sheet, photo = photo_sheet(image)
    yours = StandIn(keep_largest, dct.keep_largest)
    picker = BlockPicker(sheet.panel(14, 34, 354, 354), "original", photo, "the close-up")
    picker.show(photo)
    result = sheet.panel(388, 34, 354, 354).frame("", photo.shape)
    before = picker.zoom_panel(sheet.panel(774, 34, 160, 160), "original, close up")
    after = picker.zoom_panel(sheet.panel(774, 228, 160, 160), "rebuilt, close up")

    @cache
    def ranked(shift: bool) -> RankedWeights:
        return RankedWeights(photo, shift=128 if shift else 0)

    def draw(keep: float, shift: bool, zoom: Block) -> str:
        code = ranked(shift)
        kept = yours(code.weights, keep) if yours.is_students else code.largest(keep)
        rebuilt = code.decode(kept)
        result.picture(rebuilt, name="rebuilt")
        result.heading(f"rebuilt: {decibels(dct.psnr(code.image, rebuilt))}", DECODED, name="psnr")
        picker.mark_window(zoom)
        before.picture(picker.zoomed(photo, zoom), name="original patch")
        after.picture(picker.zoomed(rebuilt, zoom), name="rebuilt patch")
        return _tally(kept, keep, shift)

    return Explorer(
        sheet,
        draw,
        controls={
            "keep": keep_slider(keep),
            "shift": switch("shift by 128", True),
            "zoom": picker.point,
        },
        presets={"80% zeroed": {"keep": 0.2}, "99% zeroed": {"keep": 0.01}},
        yours=yours,
        alt="A photo beside its reconstruction from the largest DCT weights, with a patch of each "
        "enlarged. Fine texture goes first, then the 8 by 8 blocks show, then they turn grey.",
    )


def _tally(kept: Array, keep: float, shift: bool) -> str:
    has_weight = (kept != 0).reshape(-1, kept.shape[-2], 64).any(axis=(0, 2))
    stored, empty = np.count_nonzero(kept), np.count_nonzero(~has_weight)
    tally = (
        f"{percent(keep)} kept, {percent(1 - keep)} zeroed: {stored:,} of {kept.size:,} weights "
        f"are not zero, {64 * stored / kept.size:.1f} per block"
        f"{' and channel' * (kept.ndim == 3)}."
    )
    if not empty:
        return tally
    color = "mid grey" if shift else "black"
    return (
        f"{tally}\nBlocks with no weight come back {color}: {empty:,} of {len(has_weight):,} "
        f"({empty / len(has_weight):.1%})."
    )


@live
def rival_bases(image: ArrayLike | None = None, keep: float = 0.2) -> Explorer:
    """One photo at one budget in four orthonormal bases: DCT, Haar, random and pixel."""
    sheet, photo = photo_sheet(image, grey=True)
    rivals = {
        "DCT": dct.basis(),
        "Haar": dct.haar_basis(),
        "random": dct.random_basis(),
        "pixel": dct.pixel_basis(),
    }
    panels, codes = {}, {}
    for place, (name, C) in enumerate(rivals.items()):
        panels[name] = sheet.panel(14 + 236 * place, 34, 224, 224).frame("", photo.shape)
        codes[name] = RankedWeights(photo, C)
        samples = sheet.panel(24 + 236 * place, 286, 204, 102).frame("", (2, 4))
        samples.picture(atlas(C[:, [0, 1, 2, 5, 8, 9, 18, 45]], across=4))
        samples.heading("eight of its patches").set_fontsize(11)

    def draw(keep: float) -> str:
        for name, code in codes.items():
            rebuilt = code.decode(code.largest(keep))
            panels[name].picture(rebuilt, name=name)
            psnr = dct.psnr(code.image, rebuilt)
            panels[name].heading(f"{name}: {decibels(psnr)}", name=f"{name} dB")
        total = codes["DCT"].weights.size
        return f"Each basis keeps its {round(keep * total):,} largest weights of {total:,}."

    return Explorer(
        sheet,
        draw,
        controls={"keep": keep_slider(keep)},
        alt="One photo rebuilt from the same number of weights in four bases. The DCT and Haar "
        "versions look like the photo, the random one is noisy, and the pixel one is mostly grey.",
    )


@live
def two_budgets(image: ArrayLike | None = None) -> Explorer:
    """The same number of weights, shared out equally among the blocks or pooled."""
    sheet, photo = photo_sheet(image, grey=True)
    code = RankedWeights(photo)
    equal, pooled = (sheet.panel(x, 34, 320, 354).frame("", photo.shape) for x in (14, 346))
    grid = block_grid_shape(photo)
    spent = sheet.panel(686, 90, 260, 240).frame("where the pool goes", grid)
    key = sheet.panel(716, 344, 200, 12)
    key.set(xlim=(0, 32), ylim=(0, 1), xticks=(0, 16, 32), yticks=(), xticklabels=(0, 16, "32+"))
    key.picture([np.linspace(0, 255, 33)], cmap=AMOUNT)

    def draw(per_block: int) -> str:
        for panel, name in ((equal, "equal shares"), (pooled, "one pool")):
            kept = code.largest(per_block / 64, per_block=panel is equal)
            rebuilt = code.decode(kept)
            panel.picture(rebuilt, name=name)
            panel.heading(f"{name}: {decibels(dct.psnr(code.image, rebuilt))}")
        counts = np.count_nonzero(kept, axis=1).reshape(grid)
        spent.picture(counts, (0, 32), AMOUNT, name="counts")
        return (
            f"Both photos may keep {per_block * counts.size:,} weights. With equal shares every "
            f"block gets {per_block}.\nFrom one pool, blocks get between {counts.min()} and "
            f"{counts.max()}."
        )

    shares = (1, 2, 3, 4, 6, 8, 13, 16, 24, 32, 48, 64)
    return Explorer(
        sheet,
        draw,
        controls={"per_block": stops("weights per block", shares, 2)},
        alt="A photo with the same few weights in every block, beside a sharper one whose blocks "
        "draw on one pool. A map shows the pool going to edges, and hardly at all to the sky.",
    )
