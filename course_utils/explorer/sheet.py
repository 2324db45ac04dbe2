"""The page that a figure is drawn on: panels at fixed places, and a caption beneath."""

from collections.abc import Sequence

from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

from course_utils.explorer.lettering import Label, wrapped
from course_utils.explorer.panel import Panel
from course_utils.explorer.style import DPI, INK, TEXT_SIZE

WIDTH = 960
_CAPTION_HEIGHT = 50
_BANNER_HEIGHT = 28
_TITLE_HEIGHT = 34


class Sheet(Figure):
    """A figure 960 pixels wide. Nothing is laid out automatically, so nothing jumps."""

    def __init__(self, height: int = 460) -> None:
        super().__init__(figsize=(WIDTH / DPI, height / DPI), dpi=DPI, facecolor="white")
        FigureCanvasAgg(self)
        self.height = height

    def panel(self, left: float, top: float, width: float, height: float) -> Panel:
        """One panel, placed in pixels from the top left corner."""
        bottom = self.height - top - height
        place = (left / WIDTH, bottom / self.height, width / WIDTH, height / self.height)
        panel = Panel(self, place)
        panel.set_autoscale_on(False)
        self.add_axes(panel)
        return panel

    def panels(
        self, widths: int | Sequence[float], bare: bool | Sequence[bool] = False
    ) -> list[Panel]:
        """A row of panels: so many equal ones, or with these relative widths.

        A `bare` panel leaves no room for ticks and axis labels.
        """
        shares = [1.0] * widths if isinstance(widths, int) else widths
        bares = [bare] * len(shares) if isinstance(bare, bool) else bare
        gaps = [14 if is_bare else 82 for is_bare in bares]
        unit = (WIDTH - sum(gaps) - (14 if bares[-1] else 24)) / sum(shares)
        row, left = [], 0.0
        for share, gap, is_bare in zip(shares, gaps, bares, strict=True):
            height = self.height - _TITLE_HEIGHT - _CAPTION_HEIGHT - (2 if is_bare else 54)
            row.append(self.panel(left + gap, _TITLE_HEIGHT, share * unit, height))
            left += gap + share * unit
        return row

    def caption(self, text: str) -> None:
        """One or two lines under the panels."""
        self._write(wrapped(text, TEXT_SIZE, WIDTH - 24), _CAPTION_HEIGHT / 2, INK, "caption")

    def make_room_for_banner(self) -> None:
        shrink = self.height / (self.height + _BANNER_HEIGHT)
        self.height += _BANNER_HEIGHT
        self.set_figheight(self.height / DPI)
        for panel in self.axes:
            left, bottom, width, height = panel.get_position(original=True).bounds
            panel.set_position((left, bottom * shrink, width, height * shrink))
            panel.apply_aspect()

    def banner(self, text: str, color: str) -> None:
        """One line above the panels."""
        self._write(text, self.height - _BANNER_HEIGHT / 2 - 2, color, "banner")

    def _write(self, text: str, y: float, color: str, name: str) -> None:
        label = Label(0.5, y / self.height, text, False, color=color, ha="center", va="center")
        label.set_gid(name)
        self.add_artist(label)
