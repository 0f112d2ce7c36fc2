"""What a class was set: lessons, whose notebooks declare their exercises, or one assignment."""

import json
import math
from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import datetime
from functools import cache, cached_property
from pathlib import Path
from typing import Protocol

from ...errors import InputError
from ...exercises import registry
from ...exercises.exercise import Exercise
from ...exercises.key import Key
from ...exercises.wording import say
from ...language import _, listing
from .entries import Entry, Item
from .notebook import Notebook

Items = tuple[Item, ...]


class Task(Protocol):
    """One notebook's worth of questions. `items` are those of the class's usual notebook."""

    name: str
    title: str
    uid: str  # an assignment's; a lesson has none
    items: Items
    shows_verdicts: bool
    due: datetime | None
    late_penalty: float
    asks: dict[str, str]  # the written questions

    def __hash__(self) -> int: ...
    def includes(self, book: Notebook) -> bool: ...
    def items_in(self, book: Notebook) -> Items: ...
    def lang_of(self, book: Notebook) -> str: ...
    def key(self, name: str, student_id: str) -> Key: ...
    def hidden(self, name: str, seed: str) -> Key: ...
    def variants(self, name: str) -> list[Key]: ...
    def mistake(self, key: Key, which: int | str) -> str: ...
    @property
    def files(self) -> dict[str, bytes]: ...


class Homework:
    """An assignment, as `assign` froze it."""

    def __init__(self, folder: Path) -> None:
        from .. import assignment

        self.frozen = frozen = assignment.load(folder)
        self.name, self.title, self.uid = frozen.name, frozen.title, frozen.uid
        self.items = tuple(Item(x.name, str(x.number), x.points, x.kind) for x in frozen.questions)
        self.shows_verdicts = frozen.feedback == "hints"
        self.due, self.late_penalty = frozen.due, frozen.late_penalty
        self.key, self.hidden, self.variants = frozen.key, frozen.hidden, frozen.variants
        self.files: dict[str, bytes] = {}
        self.asks = {x.name: x.ask for x in frozen.questions if x.kind == "written"}

    def includes(self, book: Notebook) -> bool:
        return book.assignment == self.uid

    def items_in(self, book: Notebook) -> Items:
        return self.items

    def lang_of(self, book: Notebook) -> str:
        return self.frozen.lang

    def mistake(self, key: Key, which: int | str) -> str:
        # A letter means another option for each student.
        return key.options[which][0] if isinstance(which, str) else key.hints[which]


class Lesson:
    """A lesson, as the notebooks of this class have it."""

    uid = ""
    shows_verdicts = True
    due: datetime | None = None
    late_penalty = 0.0

    def __init__(self, name: str, books: list[Notebook], own: list[Path]) -> None:
        self.name = self.title = name
        self.asks: dict[str, str] = {}
        # Two homeworks may each have an exercise of one name.
        self._own = sorted(own, key=lambda path: _lesson_of_file(path) != name)
        self._exercises: dict[str, Exercise | None] = {}
        self._items = self._what_was_set(books)
        counts = Counter(self._items.values())
        self.items = max(counts, key=lambda items: (counts[items], len(items)))
        if unknown := [item.name for item in self.items if not self._find(item.name)]:
            raise InputError(
                _(
                    "Lesson {lesson} has exercises that are not the course's: {names}. "
                    "Name your own `_exercises.py` file, or its folder, with --exercises."
                ).format(lesson=name, names=listing(unknown))
            )

    def includes(self, book: Notebook) -> bool:
        return book in self._items

    def items_in(self, book: Notebook) -> Items:
        return self._items[book]

    def lang_of(self, book: Notebook) -> str:
        return book.lang

    def key(self, name: str, student_id: str) -> Key:
        return (self._find(name) or registry.find(name)[0]).key(student_id)

    hidden = key

    def variants(self, name: str) -> list[Key]:
        """A lesson's cannot be listed, but every student starts on the practice numbers."""
        return [self.key(name, "")]

    def mistake(self, key: Key, which: int | str) -> str:
        exercise = self._find(key.name)
        assert exercise
        if isinstance(which, str):
            return f"({which}) {say(exercise.options[which][0])}"
        return say(list(exercise.mistakes.values())[which])

    @cached_property
    def files(self) -> dict[str, bytes]:
        """The data files that the build puts beside the students' copy of an own lesson."""
        # A meeting of a course has no source of its own: it draws on those of its exercises.
        used = {found[1] for item in self.items if (found := _found(item.name, self._own))}
        named = [path.with_name(f"{self.name}.py") for path in self._own[:1]]
        drawn_on = (x.with_name(f"{_lesson_of_file(x)}.py") for x in self._own if x in used)
        paths = list(filter(Path.is_file, named)) or list(filter(Path.is_file, drawn_on))
        if not paths:
            return {}
        from .. import editions
        from ..sources import read

        found_files: dict[str, Path] = {}
        for source in map(read, paths):
            for lang in source.languages:
                found_files |= source.companions(editions.cells(source, lang, instructor=False))
        return {name: x.read_bytes() for name, x in found_files.items() if x not in self._own}

    def _find(self, name: str) -> Exercise | None:
        """Files that students hand in are never searched."""
        if name not in self._exercises:
            self._exercises[name] = (found := _found(name, self._own)) and found[0]
        return self._exercises[name]

    def _what_was_set(self, books: list[Notebook]) -> dict[Notebook, Items]:
        declared = {book: items for book in books if (items := self._declared(book))}
        present = {book: self._present(book) for book in books if book not in declared}
        released = self._numbered(_released().get(self.name, ()))
        counts = Counter([*declared.values(), *present.values()])
        # A notebook that declares nothing may have lost cells. It is taken for the commonest
        # version that has all its exercises; no version is known from one such notebook alone.
        common = {items for items in present.values() if counts[items] > 1}

        def whole(book: Notebook, items: Items) -> Items:
            is_old = any(cell.role == "answer" and not cell.starter for cell in book.cells)
            versions = {released, *common, *([] if is_old else declared.values())}
            names = {item.name for item in items}
            if names == {item.name for item in released}:
                return released
            fuller = [x for x in versions if x and names <= {item.name for item in x}]
            fuller = fuller or [x for x in counts if names <= {item.name for item in x}]
            return max(fuller, key=lambda x: (counts[x], len(x), repr(x)))

        return declared | {book: whole(book, items) for book, items in present.items()}

    def _declared(self, book: Notebook) -> Items:
        try:
            items = tuple(
                self._item(x["name"], str(x["number"])[:12], float(x["points"]), int(x["version"]))
                for x in book.declared["exercises"][:200]
            )
        except (KeyError, TypeError, ValueError, OverflowError):
            return ()
        sound = all(item.name.isidentifier() and 0 <= item.points < math.inf for item in items)
        return items if sound and len({item.name for item in items}) == len(items) else ()

    def _present(self, book: Notebook) -> Items:
        """The exercises of a notebook that was built before notebooks declared them."""
        pasted = {cell.exercise for cell in book.cells if cell.lesson not in ("", self.name)}
        marked = [cell.exercise for cell in book.cells if cell.exercise]
        names = [x for x in marked or book.exercises if x not in pasted and x.isidentifier()]
        return self._numbered(dict.fromkeys(names))

    def _numbered(self, names: Iterable[str]) -> Items:
        return tuple(
            self._item(name, registry.number_of(self.name, place))
            for place, name in enumerate(names, 1)
        )

    def _item(
        self, name: str, number: str, points: float | None = None, version: int | None = None
    ) -> Item:
        exercise = self._find(name := str(name)[:100])
        if not exercise:
            return Item(name, number, 1 if points is None else points, "hand")
        points = exercise.points if points is None else points
        return Item(name, number, points, exercise.kind, version or exercise.version)


def own_files(place: Path | None) -> list[Path]:
    """The instructor's files of exercises."""
    if place is None:
        return []
    if not (place.exists() and (files := registry.files_in(place))):
        raise InputError(_("There is no `_exercises.py` file at {path}.").format(path=place))
    for path in files:
        registry.exercises_in(path)  # a fault in one is the instructor's to hear of, at once
    return files


def name_lessons(books: list[Notebook], own: list[Path]) -> None:
    """Some editors drop the metadata, and the checks still tell which lesson it is."""
    find = cache(lambda name: _found(name, own))
    for book in books:
        if not (book.lesson or book.assignment or book.opens_assignment):
            files = Counter(found[1] for found in map(find, book.exercises) if found)
            book.lesson = _lesson_of_file(files.most_common(1)[0][0]) if files else ""


def homework(task: Homework, books: list[Notebook]) -> list[Task]:
    if not any(map(task.includes, books)):
        message = _("None of the notebooks is of the assignment {title}.")
        raise InputError(message.format(title=task.title))
    return [task]


def lessons(entries: list[Entry], picks: Sequence[str], own: list[Path]) -> list[Task]:
    """The lessons that were asked for, or else those that most of the class handed in."""
    sent = [{x.lesson for x in entry.files if _is_lesson(x)} for entry in entries]
    counts = Counter(name for names in sent for name in names)
    homework = sum(any(x.assignment or x.opens_assignment for x in e.files) for e in entries)
    if homework > max(counts.values(), default=0) and not picks:
        message = _("These notebooks are of an assignment. Name its folder with --assignment.")
        raise InputError(message)
    if not counts:
        raise InputError(_("No notebook with exercises of this course was found."))
    enough = min(max(counts.values()), sum(map(bool, sent)) // 2 + 1)
    usual = {name for name, count in counts.items() if count >= enough}
    books = [book for entry in entries for book in entry.files if _is_lesson(book)]
    return [
        Lesson(name, [book for book in books if book.lesson == name], own)
        for name in sorted({_pick(pick, sorted(counts)) for pick in picks} or usual)
    ]


def _is_lesson(book: Notebook) -> bool:
    return bool(book.lesson and not book.assignment and book.exercises)


def _pick(pick: str, names: list[str]) -> str:
    for name in names:
        if name == Path(pick).stem or name.startswith(f"{pick.zfill(2)}_"):
            return name
    message = _("Nobody handed in lesson {name}. The notebooks are of: {names}.")
    raise InputError(message.format(name=pick, names=listing(names)))


def _found(name: str, own: list[Path]) -> tuple[Exercise, Path] | None:
    try:
        return registry.find(name, own)
    except InputError:
        return None


def _lesson_of_file(path: Path) -> str:
    return path.name.removesuffix(registry.SUFFIX)


@cache
def _released() -> dict[str, list[str]]:
    """The exercises of the notebooks of release 0.1, which do not declare them."""
    return dict(json.loads(Path(__file__).with_name("released.json").read_bytes()))
