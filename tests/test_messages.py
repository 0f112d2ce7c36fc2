"""Every message has a Chinese translation with the same fields, and none is left over."""

import ast
from collections import defaultdict
from functools import cache
from string import Formatter

import pytest
from babel.messages.extract import extract_from_file
from babel.messages.pofile import read_po

from cluster_lessons.language import catalogue
from cluster_lessons.resources import PACKAGE

SOURCES = sorted(path for pattern in ("*.py", "*.jinja") for path in PACKAGE.rglob(pattern))
CATALOGUES = sorted((PACKAGE / "locale/zh").glob("*.po"))


def name(path):
    return path.relative_to(PACKAGE).as_posix()


@cache
def messages(path):
    if path.suffix == ".jinja":
        return {found[1] for found in extract_from_file("jinja2.ext:babel_extract", path)}
    # Babel's own reader does not look inside f-strings before Python 3.12.
    return {
        node.args[0].value
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(node, ast.Call)
        and getattr(node.func, "id", None) in ("_", "N_")
        and isinstance(node.args[0], ast.Constant)
    }


def entries(path):
    with path.open("rb") as file:
        return [message for message in read_po(file) if message.id]


def fields(text):
    return {part[1] for part in Formatter().parse(text) if part[1] is not None}


@pytest.mark.parametrize("path", [path for path in SOURCES if messages(path)], ids=name)
def test_every_message_is_translated(path):
    assert [text for text in messages(path) if not catalogue("zh").get((None, text))] == []


@pytest.mark.parametrize("path", CATALOGUES, ids=name)
def test_translations_are_used_and_keep_their_fields(path):
    used = set().union(*map(messages, SOURCES))
    plain = [entry for entry in entries(path) if entry.context is None]
    assert [entry.id for entry in plain if entry.id not in used] == []
    assert [entry.id for entry in plain if fields(entry.id) != fields(entry.string)] == []


def test_catalogues_agree():
    translations = defaultdict(set)
    for path in CATALOGUES:
        for entry in entries(path):
            translations[entry.context, entry.id].add(entry.string)
    assert {key: found for key, found in translations.items() if len(found) > 1} == {}


def test_no_error_or_notice_bypasses_the_catalogue():
    bare = [
        f"{name(path)}:{node.lineno}"
        for path in PACKAGE.rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(node, ast.Call)
        and getattr(node.func, "id", None) in ("InputError", "notify")
        and node.args
        and isinstance(node.args[0], ast.Constant | ast.JoinedStr)
    ]
    assert bare == []
