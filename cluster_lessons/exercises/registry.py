"""Finding exercises. Those of `NAME.py` are in `NAME_exercises.py`, the course's as anyone's."""

import ast
import re
import runpy
from collections.abc import Iterable
from contextlib import chdir
from dataclasses import replace
from functools import cache
from pathlib import Path

from ..errors import InputError
from ..language import _
from ..resources import LESSONS
from .attempt import describe
from .exercise import Exercise

SUFFIX = "_exercises.py"


def files_in(place: Path = LESSONS) -> list[Path]:
    """The files of exercises in this folder, or this one file. By default, the course's."""
    return sorted(place.glob("[!.]*" + SUFFIX)) if place.is_dir() else [place]


def file_of(lesson: Path) -> Path | None:
    """The file of exercises beside the source of a lesson, if there is one."""
    path = lesson.with_name(lesson.stem + SUFFIX)
    return path if path.is_file() else None


def number_of(lesson: str, position: int) -> str:
    """The number in an exercise's heading: "2.1" for the first of lesson "02_distances"."""
    chapter = re.match(r"\d+", lesson)
    return f"{int(chapter[0])}.{position}" if chapter else str(position)


def exercises_in(path: Path) -> dict[str, Exercise]:
    """The exercises that a file defines, by name and in order."""
    return _load(path.resolve(), path.stat().st_mtime_ns)


@cache
def _load(path: Path, _changed: int) -> dict[str, Exercise]:
    try:
        # A student's script may have such a name by chance, and must not be run.
        nodes = ast.walk(ast.parse(path.read_bytes()))
        if not any("Exercise" in (getattr(x, "id", ""), getattr(x, "attr", "")) for x in nodes):
            return {}
        with chdir(path.parent):
            names = runpy.run_path(str(path))
    except Exception as error:
        raise InputError(
            _("The exercises in {file} could not be loaded: {error}").format(
                file=path.name, error=describe(error)
            )
        ) from error
    return {
        item.name: replace(item, folder=path.parent)
        for value in names.values()
        for item in (value if isinstance(value, list) else [value])
        if isinstance(item, Exercise)
    }


def find(name: str, own: Iterable[Path] = ()) -> tuple[Exercise, Path]:
    """The exercise of this name and its file. An instructor's own come first."""
    broken = None
    for path in own:
        try:
            if name in exercises_in(path):
                return exercises_in(path)[name], path
        except InputError as error:
            # Only the file that was to define it is at fault; the course's must not stand in.
            if _defines(path, name):
                raise
            broken = error
    for path in files_in():
        # Reading is much quicker than running, so only the one lesson's file is run.
        if _defines(path, name) and name in exercises_in(path):
            return exercises_in(path)[name], path
    raise broken or InputError(
        _(
            "There is no exercise called {name!r}. If it is an instructor's own, its "
            "`_exercises.py` file must be in the same folder as the lesson."
        ).format(name=name)
    )


def _defines(path: Path, name: str) -> bool:
    return name.encode() in _named_in(path.absolute(), path.stat().st_mtime_ns)


@cache
def _named_in(path: Path, _changed: int) -> set[bytes]:
    return set(re.findall(rb"""Exercise\(\s*(?:name=)?["']([^"']*)["']""", path.read_bytes()))
