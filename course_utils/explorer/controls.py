"""Ordinary ipywidgets, sized so that no label is cut off."""

from collections.abc import Mapping, Sequence
from typing import Any

import ipywidgets as widgets
import numpy as np

Options = Sequence[Any] | Mapping[str, Any]


def slider(
    label: str, value: float, low: float, high: float, step: float = 1, readout: str = ""
) -> widgets.ValueWidget:
    """Whole numbers if all four are `int`. `readout` is a d3 format such as ".0%"."""
    whole = all(isinstance(number, int) for number in (value, low, high, step))
    kind = widgets.IntSlider if whole else widgets.FloatSlider
    decimals = len(f"{step:g}".partition(".")[2])
    readout = readout or ("d" if whole else f".{decimals}f")
    return kind(value, min=low, max=high, step=step, readout_format=readout, **_labelled(label))


def stops(label: str, options: Options, value: Any) -> widgets.SelectionSlider:
    """A slider over listed values, or over {readout: value}: the way to a logarithmic one."""
    return widgets.SelectionSlider(options=_listed(options), value=value, **_labelled(label))


def choice(label: str, options: Options, value: Any = None) -> widgets.ToggleButtons:
    """A row of buttons of which one is pressed: the first, unless `value` is given."""
    buttons = widgets.ToggleButtons(options=_listed(options), **_labelled(label))
    buttons.style.button_width = "auto"
    if value is not None:
        buttons.value = value
    return buttons


def menu(label: str, options: Options, value: Any) -> widgets.Dropdown:
    """A drop-down list, for many options or for names that a user chose."""
    return widgets.Dropdown(options=_listed(options), value=value, **_labelled(label))


def switch(label: str, value: bool = False) -> widgets.Checkbox:
    return widgets.Checkbox(value, indent=False, **_labelled(label))


def positions(control: widgets.ValueWidget) -> list[Any]:
    """Every value of a slider, list or switch in order; for a pointer control, its extremes."""
    if isinstance(control, widgets.Checkbox):
        return [False, True]
    if hasattr(control, "options"):
        return [value for _, value in control.options]
    if hasattr(control, "extremes"):
        return control.extremes()
    count = int((control.max - control.min) / control.step + 1e-9) + 1
    return [round(control.min + index * control.step, 10) for index in range(count)]


def place_of(control: widgets.ValueWidget) -> int:
    """Which of `positions(control)` the control is at, or nearest to."""
    if hasattr(control, "options"):
        return int(control.index)
    return int(np.abs(np.subtract(positions(control), float(control.value))).argmin())


def readout(control: widgets.ValueWidget) -> str:
    """The value as it is shown beside the control."""
    if hasattr(control, "options"):
        return str(control.options[control.index][0])
    return format(control.value, getattr(control, "readout_format", ""))


def _listed(options: Options) -> list[tuple[str, Any]]:
    if isinstance(options, Mapping):
        return list(options.items())
    return [(str(option), option) for option in options]


def _labelled(label: str) -> dict[str, Any]:
    return {"description": label, "style": {"description_width": "initial"}}
