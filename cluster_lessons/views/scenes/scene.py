"""A scene: controls, and a picture that is a function of their values. It needs no widgets."""

import re
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import Any, TypeVar

from ... import language
from ...errors import InputError, Notice
from ...language import _
from .. import theme
from . import controls
from .controls import Control
from .picture import Picture

Result = TypeVar("Result")
# An error's last sentence, if it says what to type. Here there are only menus.
_CODE_ADVICE = re.compile(r'(?:(?<=\.) |(?<=。))(?:(?!\. )[^。])*[`"](?:(?!\. )[^。])*。?$')


class Scene:
    """Settings to picture, in the language and the lettering that were current when it was made.

    `draw` takes each control's value as a keyword, and `rows` are the controls by name. `idle`
    takes the same, and names the controls that have no effect at that setting. With `last` there
    is also a `step` control, from 0 to what `last` gives for the other settings.

    >>> scene = Scene(lambda k: Picture(f"{k} of 3", []), {"k": controls.clusters(2, 1, 3)})
    >>> scene.picture().sentence, scene.picture(k=3).sentence
    ('2 of 3', '3 of 3')
    """

    def __init__(
        self,
        draw: Callable[..., Picture],
        *rows: dict[str, Control],
        idle: Callable[..., set[str]] = lambda **_settings: set(),
        last: Callable[..., int] | None = None,
    ) -> None:
        self._draw, self._last, self.idle = draw, last, idle
        self.language, self._slide = language.current(), theme.on_slide()
        self.rows = [row for row in rows if row]
        self.opening = {name: control.value for row in rows for name, control in row.items()}
        if last:
            step = controls.counter(_("Step"), 0, 0, self.last_step())
            self.rows[0] = {"step": step} | self.rows[0]
            self.opening["step"] = 0
        self.controls = {name: control for row in self.rows for name, control in row.items()}

    def last_step(self, **settings: Any) -> int:
        """The highest step at these settings; 0 if there are no steps, or nothing to draw."""
        settings = self.opening | settings
        settings.pop("step", None)
        try:
            with language.using(self.language), theme.slides(self._slide), _notices():
                return self._last(**settings) if self._last else 0
        except InputError:
            return 0

    def picture(self, **settings: Any) -> Picture:
        """What is shown at `settings`. Those left out are as at the opening."""
        with language.using(self.language), theme.slides(self._slide), _notices() as given:
            try:
                picture = self._draw(**self.opening | settings)
            except InputError as error:
                advice = _("These settings do not work on this table. Change one in the menus.")
                return Picture(advice, [], problem=_CODE_ADVICE.sub("", str(error)))
            notes = [_("Note: {message}").format(message=text) for text in dict.fromkeys(given)]
        return picture._replace(note=" ".join([*notes, picture.note]).strip())

    def html(self, tooltips: bool = True, /, **settings: Any) -> str:
        """The picture at `settings`, as HTML that needs no kernel, script or other file."""
        with language.using(self.language), theme.slides(self._slide):
            picture = self.picture(**settings)
            return (picture if tooltips else picture._replace(tooltips="")).html()


@contextmanager
def _notices() -> Iterator[list[str]]:
    """Collects the Notices given inside the block. Other warnings go their usual way."""
    found: list[str] = []
    usual = warnings.showwarning

    def show(message: Warning | str, category: type[Warning], *where: Any, **more: Any) -> None:
        if issubclass(category, Notice):
            found.append(str(message))
        else:
            usual(message, category, *where, **more)

    with warnings.catch_warnings(action="always", category=Notice):
        warnings.showwarning = show
        yield found


def remembered(compute: Callable[..., Result]) -> Callable[..., Result]:
    """`compute` with its recent results kept. Its Notices are given again at every call."""

    @lru_cache(maxsize=32)
    def once(*arguments: Any, **named: Any) -> tuple[Result, list[str]]:
        with _notices() as given:
            return compute(*arguments, **named), given

    def again(*arguments: Any, **named: Any) -> Result:
        result, given = once(*arguments, **named)
        for message in given:
            warnings.warn(message, Notice, stacklevel=1)
        return result

    return again


def quietly(compute: Callable[..., Result], *arguments: Any) -> Result:
    """A result that is not the one on show, so that its Notices would mislead."""
    with _notices():
        return compute(*arguments)
