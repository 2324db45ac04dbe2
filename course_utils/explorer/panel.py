"""A matplotlib Axes with the course's few drawing verbs, all quick enough for every frame."""

from typing import Any, Self, TypeVar

import matplotlib
import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection, PolyCollection
from matplotlib.lines import Line2D
from matplotlib.path import Path
from matplotlib.ticker import FuncFormatter, MaxNLocator, NullLocator
from matplotlib.transforms import Bbox, ScaledTranslation
from numpy.typing import ArrayLike

from course_utils.explorer.lettering import Label, abridged, wrapped
from course_utils.explorer.marks import Picture, Vector
from course_utils.explorer.style import DATA, DPI, ERROR, GUIDE, INK, TEXT_SIZE

Limits = tuple[float, float]
Mark = TypeVar("Mark", bound=Artist)


class Panel(Axes):
    """Set a panel up as a `chart`, a `plane` or a `frame`, then draw on it.

    Every verb takes `name`, by which `Explorer.drawn` finds the mark.
    """

    def chart(self, title: str, x: str, y: str, xlim: Limits, ylim: Limits, log: str = "") -> Self:
        """Labelled axes with fixed limits; `log` is "x", "y" or "xy" for logarithmic ones."""
        self.set_xscale("log" if "x" in log else "linear")
        self.set_yscale("log" if "y" in log else "linear")
        for letter, axis in (("x", self.xaxis), ("y", self.yaxis)):
            axis.set_minor_locator(NullLocator())
            if letter in log:
                axis.set_major_formatter(FuncFormatter(lambda value, _: f"{value:g}"))
            else:
                axis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
        self.set(xlim=xlim, ylim=ylim, title=title)
        self.set_xlabel(abridged(x, self.bbox.width))
        self.set_ylabel(abridged(y, self.bbox.height))
        self.grid(True)
        return self

    def plane(self, title: str, x: str, y: str, xlim: Limits, ylim: Limits | None = None) -> Self:
        """A chart for geometry: equal scales, and axes through the origin."""
        self.chart(title, x, y, xlim, ylim or xlim)
        self.set_aspect("equal")
        self.apply_aspect()
        self.axhline(0, color=GUIDE, linewidth=0.8, zorder=1)
        self.axvline(0, color=GUIDE, linewidth=0.8, zorder=1)
        return self

    def frame(self, title: str, shape: tuple[int, ...]) -> Self:
        """A bare panel for a picture of this shape: x is the column and y the row."""
        self.set(xlim=(-0.5, shape[1] - 0.5), ylim=(shape[0] - 0.5, -0.5), title=title)
        self.set_axis_off()
        self.set_aspect("equal")
        self.apply_aspect()
        return self

    def dots(
        self,
        points: ArrayLike,
        color: str = DATA,
        size: float = 7,
        marker: str | Path = "o",
        hollow: bool = False,
        name: str = "",
        **style: Any,
    ) -> Line2D:
        """One point, or one per row."""
        paint: dict[str, Any] = {"mfc": "none", "mew": 1.8} if hollow else {"mec": "white"}
        paint = {"mew": 0.5, "zorder": 5, "marker": marker, "ms": size, **paint, **style}
        return self.line(points, color, linestyle="none", name=name, **paint)

    def line(
        self, points: ArrayLike, color: str = INK, width: float = 2, name: str = "", **style: Any
    ) -> Line2D:
        """A path through one point per row; a row of NaN lifts the pen."""
        x, y = np.reshape(points, (-1, 2)).T
        return self._add(Line2D(x, y, color=color, linewidth=width, **style), name)

    def segments(
        self, paths: Any, color: Any = GUIDE, width: float = 1, name: str = "", **style: Any
    ) -> LineCollection:
        """Many paths at once, `(paths, points, 2)`, in one colour or one each."""
        return self._add(LineCollection(paths, colors=color, linewidths=width, **style), name)

    def shapes(self, outlines: Any, color: Any, name: str = "", **style: Any) -> PolyCollection:
        """Filled polygons, `(shapes, corners, 2)`, in one colour or one each."""
        return self._add(PolyCollection(outlines, facecolors=color, **style), name)

    def bars(
        self, at: ArrayLike, heights: ArrayLike, color: Any, width: float = 0.8, name: str = ""
    ) -> PolyCollection:
        x = np.add.outer(np.asarray(at), np.array([-1, -1, 1, 1]) * width / 2)
        y = np.multiply.outer(np.asarray(heights), [0, 1, 1, 0])
        return self.shapes(np.stack([x, y], axis=-1), color, name)

    def vector(
        self,
        tip: ArrayLike,
        color: str,
        label: str = "",
        start: ArrayLike = (0, 0),
        width: float = 2.5,
        alpha: float = 1,
        name: str = "",
    ) -> Vector:
        """An arrow, with its label just beyond the tip."""
        arrow = Vector(np.asarray(start, float), np.asarray(tip, float), color, width)
        arrow.set_alpha(alpha)
        if label:
            along = np.diff(self.transData.transform([arrow.start, arrow.tip]), axis=0)[0]
            self.label(tip, label, color, offset=tuple(28 * along / max(np.hypot(*along), 1e-9)))
        return self._add(arrow, name or label)

    def picture(
        self,
        values: ArrayLike,
        limits: Limits = (0, 255),
        cmap: str | None = None,
        extent: tuple[float, float, float, float] | None = None,
        smooth: bool = False,
        name: str = "",
    ) -> Picture:
        """An array as an image over the whole panel, or over (left, right, bottom, top)."""
        pixels = np.asarray(values)
        if pixels.dtype != np.uint8 or limits != (0, 255):
            levels = np.subtract(pixels, limits[0], dtype=np.float32)
            levels *= 255 / (limits[1] - limits[0])
            levels += 0.5
            levels[np.isnan(levels)] = 0
            pixels = levels.clip(0, 255, out=levels).astype(np.uint8)
        if cmap:
            pixels = matplotlib.colormaps[cmap](np.linspace(0, 1, 256), bytes=True)[pixels]
        whole = (*self.get_xlim(), *self.get_ylim())
        return self._add(Picture(pixels, extent or whole, smooth), name)

    def label(
        self,
        at: ArrayLike,
        text: str,
        color: str = INK,
        offset: tuple[float, float] = (0, 0),
        size: float = TEXT_SIZE,
        halo: bool = True,
        name: str = "",
    ) -> Label:
        """Text centred `offset` pixels from a point, kept in the panel and off other labels."""
        shade = np.multiply(matplotlib.colors.to_rgb(color), 0.8 if halo else 1)
        label = Label(0, 0, text, halo, color=tuple(shade), size=size, ha="center", va="center")
        label.set_transform(self.transAxes)
        taken = [text.get_window_extent() for text in self.texts if isinstance(text, Label)]
        self._add(label, name)
        wanted = np.nan_to_num(self.transData.transform(np.asarray(at, float))) + offset
        half = np.divide(label.get_window_extent().size, 2)
        centre = _free_spot(wanted, half, self.bbox, taken)
        label.set_position(tuple((centre - self.bbox.p0) / self.bbox.size))
        return label

    def heading(self, text: str, color: str = INK, name: str = "") -> Label:
        """A title that may change with every frame."""
        label = Label(
            0.5, 1, text, False, color=color, size=TEXT_SIZE + 1, ha="center", va="bottom"
        )
        lift = ScaledTranslation(0, 3 / 72, self.figure.dpi_scale_trans)
        label.set_transform(self.transAxes + lift)
        return self._add(label, name)

    def notice(self, text: str, name: str = "notice") -> Label:
        """Say across the top of the panel why it shows something odd, or nothing."""
        top = self.transData.inverted().transform(self.transAxes.transform((0.5, 1)))
        return self.label(top, wrapped(text, TEXT_SIZE, self.bbox.width - 8), ERROR, name=name)

    def _add(self, mark: Mark, name: str) -> Mark:
        mark.set_gid(name or None)
        self.add_artist(mark)
        mark.set_clip_box(self.bbox)  # the same box as add_artist sets, but already worked out
        return mark


def _free_spot(wanted: np.ndarray, half: np.ndarray, room: Bbox, taken: list[Bbox]) -> np.ndarray:
    """The centre nearest `wanted`, straight above or below it, where a label fits."""
    lowest = np.minimum(room.p0 + half, np.mean([room.p0, room.p1], axis=0))
    highest = np.maximum(room.p1 - half, lowest)
    for shift in (0, 1, -1, 2, -2, 3, -3, 4, -4, 5, -5, 6, -6, 0):
        centre = np.clip(wanted, lowest, highest) + np.array([0, shift * DPI / 8])
        centre = np.clip(centre, lowest, highest)
        if not Bbox([centre - half + 2, centre + half - 2]).count_overlaps(taken):
            break
    return centre
