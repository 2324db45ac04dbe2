"""Three dimensions on a flat panel: an orthographic camera, and the cues that give depth.

Matplotlib's own 3-D axes are too slow to follow a hand, so this draws with the panel's verbs.
"""

from itertools import product
from typing import Any

import ipywidgets as widgets
import numpy as np
from numpy.typing import ArrayLike

from course_utils.explorer.controls import slider
from course_utils.explorer.panel import Panel
from course_utils.explorer.style import GUIDE, INK

_AXIS_NAMES = ("x₁", "x₂", "x₃")
_WALL_COLORS = ("#F1F2F4", "#F8F8FA", "#E8E9EC")  # unequal, as if lit from one side
_WALL_LINES, _SHADOW = "#D2D4D9", "#B9BBC1"
_WALLS, _SHADOWS, _BEHIND, _SURFACE, _IN_FRONT = 0, 1, 2, 3, 3.5  # the order of drawing
_SHARE_IN_VIEW = 0.92  # seen from some angles, the box loses the tips of its corners


def view_sliders(azimuth: int, elevation: int) -> dict[str, widgets.ValueWidget]:
    """The controls for `Space.look`, and for `Turn(panel, **sliders)`."""
    return {
        "azimuth": slider("turn the view", azimuth, -180, 180),
        "elevation": slider("raise the view", elevation, 0, 90),
    }


class Space:
    """A box from the corner `low` to the corner `high`, which holds the origin.

    Start each picture with `look`, then draw any `surface`, then the rest. The verbs are the
    panel's, with three numbers to a point.
    """

    def __init__(self, panel: Panel, low: ArrayLike, high: ArrayLike, title: str = "") -> None:
        self.panel = panel
        self._bounds = np.array([low, high], float)
        self._camera = np.eye(3)  # its rows point right, up, and at the viewer
        self._facing = np.zeros(3)  # the normal of the surface, on the viewer's side
        radius = _SHARE_IN_VIEW * np.linalg.norm(np.ptp(self._bounds, axis=0)) / 2
        x, y = radius * np.divide(panel.bbox.size, min(panel.bbox.size))
        panel.set(xlim=(-x, x), ylim=(-y, y), title=title, aspect="equal")
        panel.set_axis_off()

    def look(self, azimuth: float, elevation: float) -> None:
        """Draw the box and axes as seen from so many degrees round from x₁, and up."""
        round_, up = np.radians([azimuth, elevation])
        right = np.array([-np.sin(round_), np.cos(round_), 0])
        eye = np.array([np.cos(up) * np.cos(round_), np.cos(up) * np.sin(round_), np.sin(up)])
        self._camera, self._facing = np.array([right, np.cross(eye, right), eye]), np.zeros(3)
        self._draw_far_walls()
        self._draw_axes()

    def flat(self, points: ArrayLike) -> np.ndarray:
        """Where points `(..., 3)` fall on the panel, `(..., 2)`."""
        return (np.asarray(points) - self._bounds.mean(axis=0)) @ self._camera[:2].T

    def in_view(self, point: ArrayLike) -> bool:
        return bool(self.panel.viewLim.contains(*self.flat(point)))

    def surface(self, u: ArrayLike, v: ArrayLike, color: str, name: str = "") -> None:
        """The plane through the origin, `u` and `v`, cut off at the box and ruled in their steps.

        It tints whatever is drawn behind it.
        """
        u, v = np.asarray(u, float), np.asarray(v, float)
        normal = np.cross(u, v)
        self._facing = normal * np.copysign(1 / np.linalg.norm(normal), normal @ self._camera[2])
        outline = self._section(u, normal)
        self.panel.shapes([self.flat(outline)], color, name, alpha=0.24, zorder=_SURFACE)
        self.line([*outline, outline[0]], color, 1.2, zorder=_SURFACE)
        steps = np.arange(-12, 13)[:, None]
        rules = np.concatenate([self.chords(steps * u, v), self.chords(steps * v, u)])
        self.line(with_gaps(rules[:, 0], rules[:, 1]), color, 0.7, alpha=0.6, zorder=_SURFACE)

    def chords(self, through: ArrayLike, direction: ArrayLike) -> np.ndarray:
        """The ends `(lines, 2, 3)` of lines cut off at the box, without those that miss it."""
        through, direction = np.reshape(through, (-1, 1, 3)), np.asarray(direction, float)
        # A line parallel to two walls meets them very far off, on both sides if it is between.
        times = (self._bounds - through) / np.where(np.abs(direction) < 1e-12, 1e-12, direction)
        enter, leave = times.min(axis=1).max(axis=1), times.max(axis=1).min(axis=1)
        return (through + np.c_[enter, leave][..., None] * direction)[enter < leave]

    def dots(self, points: ArrayLike, color: str, size: float = 7, **style: Any) -> None:
        """One point, or one per row. `name` goes to those that no surface hides."""
        points = np.reshape(points, (-1, 3))
        hidden = self._behind(points)
        self.panel.dots(self.flat(points[~hidden]), color, size, **style)
        if hidden.any():
            style |= {"name": "", "zorder": _BEHIND, "alpha": 0.55}
            self.panel.dots(self.flat(points[hidden]), color, size, **style)

    def line(self, points: ArrayLike, color: str = INK, width: float = 2, **style: Any) -> None:
        self.panel.line(self.flat(points), color, width, **{"zorder": _IN_FRONT, **style})

    def links(self, starts: ArrayLike, ends: ArrayLike, color: str, width: float) -> None:
        """A straight line from each start to its end, on the start's side of the surface."""
        paths = with_gaps(np.reshape(starts, (-1, 3)), np.reshape(ends, (-1, 3)))
        hidden = self._behind(paths[:, 0])
        self.line(paths[~hidden], color, width, name="links")
        if hidden.any():
            self.line(paths[hidden], color, width, zorder=_BEHIND, alpha=0.55)

    def vector(
        self,
        tip: ArrayLike,
        color: str,
        label: str = "",
        start: ArrayLike = (0, 0, 0),
        **style: Any,
    ) -> None:
        self.panel.vector(self.flat(tip), color, label, self.flat(start), **style)

    def label(self, at: ArrayLike, text: str, color: str, offset: tuple[float, float]) -> None:
        self.panel.label(self.flat(at), text, color, offset)

    def shadows(self, points: ArrayLike, size: float = 7, stalks: bool = False) -> None:
        """Mark the floor beneath each point, and with `stalks` join the two."""
        points = np.reshape(points, (-1, 3))
        feet = np.c_[points[:, :2], np.full(len(points), self._bounds[0, 2])]
        self.panel.dots(self.flat(feet), _SHADOW, size, mew=0, zorder=_SHADOWS, name="shadows")
        if stalks:
            self.line(with_gaps(feet, points), GUIDE, 1, linestyle=":", zorder=_SHADOWS)

    def _behind(self, points: np.ndarray) -> np.ndarray:
        return points @ self._facing < -1e-9

    def _draw_far_walls(self) -> None:
        low, high = self._bounds
        far = np.where(self._camera[2] >= 0, low, high)
        walls, rules = [], []
        for axis in range(3):
            first, second = (axis + 1) % 3, (axis + 2) % 3
            wall = np.tile(far, (4, 1))
            wall[:, first] = self._bounds[[0, 1, 1, 0], first]
            wall[:, second] = self._bounds[[0, 0, 1, 1], second]
            walls.append(wall)
            for across, edge in ((first, wall[[0, 3]]), (second, wall[[0, 1]])):
                ticks = np.arange(np.ceil(low[across]), high[across] + 1e-9)
                lines = np.tile(edge, (len(ticks), 1, 1))
                lines[..., across] = ticks[:, None]
                rules.append(with_gaps(lines[:, 0], lines[:, 1]))
        style = {"edgecolors": _WALL_LINES, "zorder": _WALLS, "snap": False}
        self.panel.shapes(self.flat(walls), _WALL_COLORS, "walls", **style)
        self.line(np.concatenate(rules), _WALL_LINES, 0.8, zorder=_WALLS, snap=False)

    def _draw_axes(self) -> None:
        starts, tips = np.diag(self._bounds[0]), np.diag(self._bounds[1])
        self.line(with_gaps(starts, tips), GUIDE, 1.1, zorder=_SHADOWS)
        for axis, name in enumerate(_AXIS_NAMES):
            self.label(tips[axis], name, GUIDE, tuple(16 * self._camera[:2, axis]))

    def _section(self, u: np.ndarray, normal: np.ndarray) -> np.ndarray:
        """The corners, in order, of the polygon where a plane through the origin cuts the box."""
        corners = np.array(list(product(*self._bounds.T)))
        edges = corners[[(i, i | bit) for i in range(8) for bit in (1, 2, 4) if not i & bit]]
        before, after = (edges @ normal).T
        cut = (before * after <= 0) & (before != after)
        shares = before[cut] / (before - after)[cut]
        points = edges[cut, 0] + shares[:, None] * (edges[cut, 1] - edges[cut, 0])
        spokes = points - points.mean(axis=0)
        return points[np.arctan2(spokes @ np.cross(normal, u), spokes @ u).argsort()]


def with_gaps(starts: np.ndarray, ends: np.ndarray) -> np.ndarray:
    """A line from each start to its end, as one path: quicker to draw than many."""
    return np.stack([starts, ends, np.full(ends.shape, np.nan)], axis=1)
