"""Markdown as HTML, with its formulas as MathML, as TeX or as plain text."""

import re
from collections.abc import Callable
from functools import cache, lru_cache
from typing import Any
from xml.etree import ElementTree

import pygments
from markdown_it import MarkdownIt
from markupsafe import Markup, escape
from mdit_py_plugins.dollarmath import dollarmath_plugin
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from . import formulas

Formula = Callable[[str, bool], str]  # from TeX, and whether it is displayed, to HTML


def mathml(source: str, display: bool) -> str:
    """A formula that a browser sets by itself, with no script."""
    pieces = formulas.lines(source, display)
    return "<wbr>".join(ElementTree.tostring(piece, "unicode") for piece in pieces)


def tex(source: str, display: bool) -> str:
    """A formula for the MathJax of a learning platform."""
    return rf"\[{escape(source)}\]" if display else rf"\({escape(source)}\)"


def linear(source: str, _display: bool) -> str:
    r"""A formula on one line, in ordinary characters.

    >>> print(linear(r"\sqrt{\frac{a + b}{2}} \times x_1^2", False))
    √((a + b)/2) × x_1²
    """
    return escape(" ".join(_line(formulas.tree(source, False)).split()))


@lru_cache(maxsize=1024)  # a bank has one prompt for all its variants
def to_html(text: str, formula: Formula = mathml, *, html: bool = False) -> Markup:
    """Markdown as HTML. Any HTML in it stays text, unless `html`.

    >>> print(to_html("**Ward**: $a$").strip())  # doctest: +ELLIPSIS
    <p><strong>Ward</strong>: <span class="math inline"><math>...</math></span></p>
    """
    return Markup(_parser(formula, html).render(text))


def highlighted(python: str) -> str:
    """Code as HTML, with Pygments' classes."""
    return pygments.highlight(python, PythonLexer(), HtmlFormatter(nowrap=True)).rstrip()


def literal(text: str) -> str:
    """Markdown that shows `text` as it stands."""
    return re.sub(r"[\\`*_\[\]<>#&~|$]", lambda sign: f"&#{ord(sign[0])};", text)


def without_html(text: str) -> str:
    """Markdown in which a notebook will take nothing for an HTML tag."""
    return re.sub(r"(`[^`]*`|\$[^$\s][^$]*\$)|<(?=[A-Za-z/!?])", lambda m: m[1] or "&lt;", text)


@cache
def _parser(formula: Formula, html: bool) -> MarkdownIt:
    def render(source: str, options: dict[str, Any]) -> str:
        return formula(source, options["display_mode"])

    def highlight(text: str, lang: str, _attributes: str) -> str:
        return highlighted(text) if lang == "python" else ""

    parser = MarkdownIt("commonmark", {"html": html, "highlight": highlight})
    parser.enable(["table", "strikethrough"])
    # In an author's prose, as in JupyterLab, a formula may touch a digit. Elsewhere $5 is money.
    rules = {"double_inline": True, "allow_labels": False, "allow_digits": html}
    return parser.use(dollarmath_plugin, renderer=render, **rules)


def _line(node: ElementTree.Element) -> str:
    parts = [_line(child) for child in node]
    held = [x if re.fullmatch(r"[\w.]+|\([^()]*\)|\W", x.strip()) else f"({x})" for x in parts]
    if node.tag == "mfrac":
        return "/".join(held)
    if node.tag == "msqrt":
        return "√" + (held[0] if len(held) == 1 else f"({''.join(parts)})")
    if node.tag in ("msub", "munder", "msup", "msubsup", "munderover"):
        signs = {"msup": "^", "msubsup": "_^", "munderover": "_^"}.get(node.tag, "_")
        scripts = (sign + script for sign, script in zip(signs, held[1:], strict=False))
        return parts[0] + "".join("²" if script == "^2" else script for script in scripts)
    if node.tag == "mover":
        return parts[0] + ("\u0302" if parts[1] in "^\u0302" else "\u0304")
    text = node.text or {"mtable": "; ", "mtr": ", "}.get(node.tag, "").join(parts)
    return f" {text} " if node.tag == "mo" and text in "=+−×≈<>≤≥·" else text
