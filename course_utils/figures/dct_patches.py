"""Lesson 03: the cosines, and the patches that are made from them."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from course_utils.explorer import Explorer, Grip, Sheet, StandIn, slider
from course_utils.explorer.style import BASIS, ERROR, GUIDE, INK, SIGNED
from course_utils.figures.catalog import live
from course_utils.figures.common_marks import outline, rule, tiled
from course_utils.figures.dct_photo import cell_of
from course_utils.kernels import dct
from course_utils.kernels.arguments import Array


def atlas(C: Array, across: int = 8) -> Array:
    """The columns of C as patches with gaps, each stretched to run from dark to light."""
    return tiled(128 + 100 * (C / np.abs(C).max(axis=0)).T, across, (1, 1), gap=255)


@live
def cosine_waves(cosine_matrix: Callable[[int], ArrayLike] | None = None) -> Explorer:
    """One column of the 8×8 cosine matrix D, and its inner products with all the columns."""
    yours = StandIn(cosine_matrix, lambda n: dct.cosine_matrix())
    sheet = Sheet()
    wave, products = sheet.panels([1.45, 1], bare=[False, True])
    wave.chart("column k of D", "pixel i", "D[i, k]", (-0.5, 7.5), (-1.1, 1.1))
    wave.set_xticks(range(8))
    wave.axhline(0, color=GUIDE, linewidth=0.8)
    products.frame("inner products, DᵀD", (8, 8))
    x, D = np.linspace(-0.5, 7.5, 200), yours(8)
    inner = D.T @ D
    products.picture(inner, (-2.5, 2.5), SIGNED, name="inner products")
    rule(products, (8, 8), "white")

    def draw(k: int) -> str:
        height = np.sqrt((2 if k else 1) / 8)
        wave.line(np.c_[x, height * np.cos(np.pi * (x + 0.5) * k / 8)], GUIDE, 1.5, name="cosine")
        wave.bars(range(8), D[:, k], BASIS, 0.12)
        wave.dots(np.c_[range(8), D[:, k]], BASIS, 11, name="column")
        outline(products, (0, k), (8, 1), INK)
        for j, product in enumerate(inner[k].round(1) + 0.0):
            color = INK if product == (j == k) else ERROR
            products.label((j, k), f"{product:.2g}", color, size=11)
        overlap = np.abs(np.delete(inner[k], k)).max()
        return (
            f"Column {k} should sample {k} half wave{'s' * (k != 1)} (grey curve).\nIts length is "
            f"{np.sqrt(inner[k, k]):.2f}, and its largest inner product with another column is "
            f"{overlap:.2f}."
        )

    return Explorer(
        sheet,
        draw,
        controls={"k": slider("frequency k", 3, 0, 7)},
        play=1.5,
        yours=yours,
        alt="Eight samples of a cosine that makes k half waves, beside the table of inner "
        "products between all eight such columns: ones on the diagonal and zeros elsewhere.",
    )


@live
def patch_bases() -> Explorer:
    """The standard basis beside the 64 cosine patches, with patch k of each enlarged."""
    sheet = Sheet()
    k_slider = slider("patch k", 10, 0, 63)
    bases = {"standard": dct.pixel_basis(), "cosine": dct.basis()}
    shelves, lenses = {}, {}
    for (name, C), left, top in zip(bases.items(), (14, 586), (44, 244), strict=True):
        shelves[name] = sheet.panel(left, 38, 360, 360).frame(f"the {name} basis", (8, 8))
        shelves[name].picture(atlas(C), name=f"{name} atlas")
        lenses[name] = sheet.panel(405, top, 150, 150).frame("", (8, 8))
    lenses["standard"].set_title("← patch k")
    lenses["cosine"].set_title("patch k →")

    def draw(k: int) -> str:
        for name, C in bases.items():
            outline(shelves[name], cell_of(k), color=BASIS)
            lenses[name].picture(atlas(C[:, [k]], 1)[1:-1, 1:-1], name=name)
        u, v = divmod(k, 8)
        return (
            f"Standard patch {k} lights the pixel in row {u}, column {v}.\nCosine patch {k} makes "
            f"{u} half wave{'s' * (u != 1)} down and {v} across. Grey is zero, darker is negative."
        )

    return Explorer(
        sheet,
        draw,
        controls={"k": k_slider},
        gestures=[Grip(shelves["cosine"], k_slider, cell_of)],
        play=4,
        frames=64,
        alt="Two sets of 64 patches. Each standard patch lights one pixel. The cosine patches "
        "run from flat at the top left to a fine chequerboard at the bottom right.",
    )
