"""Make an assignment's folder, or bring it up to date."""

import secrets
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from string import ascii_uppercase
from typing import Any

from ...errors import InputError
from ...exercises.variant import Variant, variant_of
from ...language import _, listing
from .. import assignment as stored
from .. import papers
from ..assignment import Assignment, Question
from ..banks import canvas, moodle, xuexitong
from ..banks.pools import Pool, Unfit
from ..publishing import publish
from . import plan as plans
from .freezing import Freezer
from .notebooks import notebooks
from .plan import Plan

MOST_PAPERS, MOST_VARIANTS = len(ascii_uppercase), 500
_BANKS = {"moodle.xml": moodle, "canvas.zip": canvas, "xuexitong.xlsx": xuexitong}
_NEEDS_A_COMPUTER = ("function", "table")


def assign(
    path: Path, out: Path, paper: int = 0, bank: int = 0, rekey: bool = False
) -> tuple[list[str], list[str]]:
    """Write the assignment in `path` to `out`. Return the files, and what else must be said."""
    plan = plans.read(path)
    if not (0 <= paper <= MOST_PAPERS and 0 <= bank <= MOST_VARIANTS):
        message = _("There can be up to {papers} papers, and up to {variants} variants in a bank.")
        raise InputError(message.format(papers=MOST_PAPERS, variants=MOST_VARIANTS))
    freezer = Freezer(_seeded(plan.assignment, out), rekey)
    asked = [q for q in plan.assignment.questions if q.kind not in _NEEDS_A_COMPUTER]
    notes = []
    if (paper or bank) and not asked:
        raise InputError(_("Every question needs Python, so none can go on paper or in a bank."))
    if (paper or bank) and (left := [q.name for q in plan.assignment.questions if q not in asked]):
        message = _("Only in the notebook, because they need Python: {names}.")
        notes.append(message.format(names=listing(left, len(left))))
    files = notebooks(plan, freezer) | _papers(plan, freezer, asked, paper)
    pools = [_pool(plan, freezer, question, bank) for question in asked] if bank else []
    for name, platform in _BANKS.items() if bank else ():
        content, unfit = _bank(platform, plan.assignment, pools)
        files[f"private/{name}"] = content
        notes += [_("Left out of {file}: {name}. {why}").format(file=name, **x) for x in unfit]
    if freezer.disputed:
        message = _(
            "These exercises now give other answers than when they were assigned: {names}. Marks "
            "still follow the earlier ones. If those were wrong, assign again with --rekey."
        )
        notes.append(message.format(names=listing(freezer.disputed, len(freezer.disputed))))
    files = freezer.assignment.files() | files
    publish(files, out)
    return list(files), notes


def _seeded(new: Assignment, out: Path) -> Assignment:
    """`new`, with the seed and variants that `out` already has, if it has any."""
    if not (out / stored.SETTINGS).exists():
        if any((out / name).exists() for name in (stored.VARIANTS, f"student/{new.name}.ipynb")):
            message = _(
                "{folder} has lost its {file}, without which work that was handed out cannot be "
                "marked. Restore it, or assign afresh in another folder."
            )
            raise InputError(message.format(folder=out, file=stored.SETTINGS))
        return replace(new, seed=secrets.token_hex(16))
    old = stored.load(out)
    if (old.name, old.lang) != (new.name, new.lang):
        message = _("{folder} holds the assignment {name} ({lang}). Use another folder.")
        raise InputError(message.format(folder=out, name=old.name, lang=old.lang))
    return replace(new, seed=old.seed, pools=old.pools)


def _variant(plan: Plan, freezer: Freezer, name: str, use: str, number: int) -> Variant:
    exercise = plan.exercises[name]
    return variant_of(exercise, freezer.key(exercise, use, number))


def _papers(plan: Plan, freezer: Freezer, asked: list[Question], count: int) -> dict[str, bytes]:
    sheets = {}
    for number, letter in enumerate(ascii_uppercase[:count]):
        items = []
        for place, question in enumerate(asked, start=1):
            heading, name = _("Question {number}").format(number=place), question.name
            if question.kind == "written":
                items.append(papers.Item(heading, question.points, None, question.ask))
                continue
            variant = _variant(plan, freezer, name, "paper", number)
            code = papers.worked(plan.lessons[name], name, plan.assignment.lang)
            items.append(papers.Item(heading, question.points, variant, code=code))
        version = _("Version {letter}").format(letter=letter)
        for name, key in ((f"paper/{letter}.html", False), (f"private/{letter}_key.html", True)):
            sheets[name] = papers.Sheet(plan.assignment.title, version, items, key)
    return {name: page.encode() for name, page in papers.pages(sheets).items()}


def _pool(plan: Plan, freezer: Freezer, question: Question, count: int) -> Pool:
    def untied() -> Iterator[Variant]:
        # Blanks are marked one by one, so a quiz cannot allow for two right answers.
        for number in range(5 * count + 20):
            variant = _variant(plan, freezer, question.name, "bank", number)
            if len(variant.right) == 1:
                yield variant

    drawn = () if question.kind == "written" else zip(range(count), untied(), strict=False)
    return Pool(question, [variant for _number, variant in drawn])


def _bank(platform: Any, assignment: Assignment, pools: list[Pool]) -> tuple[bytes, list[Any]]:
    written, unfit = [], []
    for pool in pools:
        try:
            if pool.question.kind != "written" and not pool.variants:
                raise Unfit(_("It always has several right answers."))
            written.append(platform.questions(pool))
        except Unfit as why:
            unfit.append({"name": pool.question.name, "why": why})
    return platform.file(assignment, written), unfit
