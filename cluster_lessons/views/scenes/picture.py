"""What a scene shows at one setting, and the HTML for it."""

from collections.abc import Sequence
from html import escape
from typing import NamedTuple

from ... import language
from ...language import _, listing
from .. import theme
from . import svg

_SENTENCE, _NOTES = 47, 36  # the heights kept for them, in the units of the drawing


class Picture(NamedTuple):
    """A sentence, a drawing and a note. All but the drawing is plain text."""

    sentence: str
    drawing: Sequence[str]  # SVG, `svg.WIDTH` wide
    note: str = ""
    members: Sequence[Sequence[str]] = ()  # every cluster's, by their full names
    height: float = svg.HEIGHT
    tooltips: str = ""  # SVG that names each point of a crowd; too heavy to repeat in frames
    problem: str = ""  # why there is no drawing

    def svg(self, style: str = "") -> str:
        """The drawing alone."""
        return (
            f'<svg viewBox="0 0 {svg.WIDTH} {self.height:g}" role="img" fill="{svg.INK}" '
            f'aria-label="{escape(self.sentence)}" style="{style}">'
            f"{''.join(self.drawing)}{self.tooltips}</svg>"
        )

    def html(self) -> str:
        """A block of fixed proportions, in which text and drawing scale together.

        A page sets its height with the CSS variable --explorer-height. A slide has no room for the
        note and the members.
        """
        slide = theme.on_slide()
        whole = _SENTENCE + self.height + (0 if slide else _NOTES)
        parts = [_words("sentence", self.sentence, 17, _SENTENCE)]
        if self.problem:
            box = f"box-sizing:border-box;padding:{_unit(60)};background:{svg.ACCENT}22"
            parts.append(_words("problem", self.problem, 17, self.height, box))
        else:
            free = "display:block;width:100%;max-width:none;max-height:none;margin:0"
            parts.append(self.svg(f"{free};height:{_unit(self.height)}"))
        if not slide:
            parts.append(_words("note", self.note, 13, _NOTES, "opacity:.8"))
        height = f"{whole * (svg.SLIDE_SCALE if slide else 1):g}px"
        # The outer grid lets the block shrink inside a widget, which would otherwise cut it off.
        return (
            '<div style="display:grid;grid-template-columns:minmax(0,auto)" '
            f'class="tex2jax_ignore mathjax_ignore" lang="{_tag()}"><div class="cl-explorer" '
            f'style="container-type:inline-size;width:calc(var(--explorer-height,{height})*'
            f"{svg.WIDTH / whole:.4f});max-width:100%;text-align:left;line-height:1.35;"
            f"font-family:{svg.FONTS};color:var(--jp-content-font-color1,#222);"
            f'background:{svg.PAPER}">{"".join(parts)}</div>'
            f"{'' if slide else self._lists()}</div>"
        )

    def _lists(self) -> str:
        if not self.members:
            return ""
        summary = _("All members, by their full names")
        lists = (f"<li>{escape(listing(names, len(names)))}</li>" for names in self.members)
        return (
            '<details data-part="all-members" style="font:13px/1.4 sans-serif;white-space:normal">'
            f'<summary style="cursor:pointer">{summary}</summary>'
            f"<ol>{''.join(lists)}</ol></details>"
        )


def _tag() -> str:
    return "zh-CN" if language.current() == "zh" else "en"


def _unit(length: float) -> str:
    return f"{100 * length / svg.WIDTH:.3f}cqw"


def _words(part: str, text: str, size: float, room: float, look: str = "") -> str:
    # Sentences were joined with a space, as in English; and nothing here is typed as code.
    text = text.replace("。 ", "。").replace("`", "")
    return (
        f'<div data-part="{part}" style="height:{_unit(room)};font-size:{_unit(size)};'
        f'overflow:auto;overflow-wrap:anywhere;{look}">{escape(text)}</div>'
    )
