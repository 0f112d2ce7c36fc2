"""A scene's controls as ordinary ipywidgets, over its picture."""

import base64
from collections.abc import Callable
from html import escape
from pathlib import Path
from typing import Any

import ipywidgets as widgets
from IPython.display import display

from .. import language
from ..language import _
from . import theme
from .layout import abridged
from .scenes import svg
from .scenes.controls import Control
from .scenes.frames import frames_of
from .scenes.scene import Scene

_PAGE = Path(__file__).with_suffix(".html").read_text(encoding="utf-8")


def show(widget: Any, advice: str, picture: str = "") -> None:
    """Display `widget`, and what stands in for it once its kernel has gone.

    That is `advice`, which is plain text, over `picture`, which is HTML.
    """
    widget.add_class("cl-live")
    display(widget._repr_mimebundle_() | {"text/plain": ""}, raw=True)
    stand_in = f'<div class="cl-stand-in"><p>{escape(advice)}</p>{picture}</div>{_PAGE}'
    display({"text/html": stand_in, "text/plain": advice}, raw=True)


class Explorer(widgets.VBox):
    """`controls` holds the widgets by name, and `picture` is the HTML widget below them."""

    def __init__(self, make: Callable[[], Scene]) -> None:
        self._make, self._adjusting = make, False
        self.scene = make()
        self.controls = {name: _widget(control) for name, control in self.scene.controls.items()}
        self.picture = widgets.HTML(layout={"width": "100%", "margin": "2px 0 0 0"})
        bars = [[self.controls[name] for name in row] for row in self.scene.rows]
        if "step" in self.controls:
            bars[0][:0] = _step_buttons(self.controls["step"])
        rows = [widgets.HBox(bar, layout={"flex_flow": "row wrap"}) for bar in bars]
        super().__init__([*rows, self.picture])
        self._refresh()
        for control in self.controls.values():
            control.observe(self._refresh, "value")

    def frames(self) -> list[str]:
        """Every step with the current settings, each as HTML that needs no kernel or other file."""
        settings = self._settings()
        if "step" not in settings:
            return [self.picture.value]
        steps = range(self.scene.last_step(**settings) + 1)
        return [self.scene.html(**settings | {"step": step}) for step in steps]

    def export(self, most: int = 400, size: int = 1_000_000, slide: bool = False) -> dict[str, Any]:
        """The explorer as plain data, with fewer controls, for a page that has no kernel.

        Args:
            most: About how many frames there may be. Controls lose values to keep to it.
            size: About how many bytes the frames may take, once compressed.
            slide: Draw them 1,200 px wide and 534 px high, with no lettering under 20 px.

        Returns:
            "controls": for each, its name, label, kind, values (as shown) and the position that it
            starts at. "frames": the HTML of every picture. "runs": for each combination of values,
            in the order of `itertools.product`, the numbers of its frames: one for each step, or
            just one. "note": the opening picture's note, which a slide's frames leave out.

        >>> import cluster_lessons as cl
        >>> data = cl.explore.cut(cl.load("five_provinces"), k=2).export(most=4)
        >>> [control["name"] for control in data["controls"]], data["runs"]
        (['k', 'method'], [[0], [1], [2], [3]])
        """
        with language.using(self.scene.language), theme.slides(slide):
            return frames_of(self._make() if slide else self.scene, most, size)

    def __repr__(self) -> str:
        # Saved in the notebook, where ipywidgets' own would hold the whole picture.
        with language.using(self.scene.language):
            return _("An explorer. Run this cell in JupyterLab to use it.")

    def _ipython_display_(self) -> None:
        picture = self.scene.picture(**self._settings())
        drawing = picture.svg(f"font-family:{svg.FONTS};background:#fff")
        file = drawing.replace("<svg", '<svg xmlns="http://www.w3.org/2000/svg"', 1)
        source = f"data:image/svg+xml;base64,{base64.b64encode(file.encode()).decode()}"
        show(self, repr(self), f'<img alt="{escape(picture.sentence)}" width="860" src="{source}">')

    def _settings(self) -> dict[str, Any]:
        return {name: control.value for name, control in self.controls.items()}

    def _refresh(self, _change: object = None) -> None:
        if self._adjusting:
            return
        # Settings that cannot be drawn have no steps; the slider then waits where it is.
        if (step := self.controls.get("step")) and (
            last := self.scene.last_step(**self._settings())
        ):
            # Whoever was looking at the result goes on seeing the result.
            self._adjusting, finished = True, 0 < step.value == step.max
            step.max = last
            step.value = last if finished else step.value
            self._adjusting = False
        settings = self._settings()
        self.picture.value = self.scene.html(**settings)
        idle = self.scene.idle(**settings)
        for name, control in self.controls.items():
            control.disabled = name in idle


def _widget(control: Control) -> Any:
    width = f"{control.width}px" if control.width else "max-content"
    look: dict[str, Any] = {
        "value": control.value,
        "description": control.label,
        "style": {"description_width": "initial"},
        "layout": {"width": width, "margin": "2px 12px 2px 0"},
    }
    values, shown = list(control.options), tuple(control.options.values())
    if control.kind == "box":
        return widgets.Checkbox(indent=False, **look)
    if control.kind == "menu":
        # A closed menu has room for a name's short form; the open list adds the full one.
        short = abridged(shown, 13, 60 if control.width else 220)
        texts = [a if a == b else f"{a}\u2003\u2003{b}" for a, b in zip(short, shown, strict=True)]
        look["layout"]["max_width"] = "320px"
        return widgets.Dropdown(options=list(zip(texts, values, strict=True)), **look)
    if all(type(value) is int and str(value) == text for value, text in control.options.items()):
        return widgets.IntSlider(min=values[0], max=values[-1], **look)
    return widgets.SelectionSlider(options=list(zip(shown, values, strict=True)), **look)


def _step_buttons(step: Any) -> list[Any]:
    def button(description: str, move: int) -> Any:
        made = widgets.Button(description=description, layout={"width": "auto"})
        made.on_click(lambda _button: setattr(step, "value", step.value + move))  # within bounds
        return made

    play = widgets.Play(interval=1600, show_repeat=False, tooltip=_("Play"))
    play.layout = {"width": "auto", "margin": "2px 10px 2px 2px"}
    widgets.dlink((step, "max"), (play, "max"))
    widgets.link((step, "value"), (play, "value"))
    return [button(_("Back"), -1), button(_("Next"), 1), play]
