"""Judging an attempt: right, wrong and why, or not yet answered."""

import unicodedata
from dataclasses import dataclass, replace
from typing import Any, Literal

from ..language import N_, _, listing
from .answers import Misshapen, Numbers, Parts
from .attempt import Attempt
from .key import Case, Key
from .plain import NOTHING, Labelled, decode, leaves

# Mistakes that can be made in any exercise.
SLIPS = {
    "no_return": N_("Your function does its work, but gives nothing back. It needs a `return`."),
    "none": N_(
        "Your answer is `None`. `print(...)` and `.sort()` give nothing back, so assign the value "
        "itself."
    ),
    "unfinished": N_("Part of the answer is still `...`."),
    "not_function": N_("Pass the function itself: its name, with no brackets after it."),
    "whole_tree": N_("That is the whole tree. `.cut(k)` gives its clusters."),
}


@dataclass(frozen=True)
class Verdict:
    """`mistake` is the number of a usual mistake, a wrong option's letter, or one of `SLIPS`.

    `share` is the fraction of the answer's parts that are right.
    """

    state: Literal["right", "wrong", "blank"]
    message: str
    mistake: int | str | None = None
    share: float = 0


def judge(key: Key, attempt: Attempt) -> Verdict:
    """The verdict on an attempt. The attempt may be any JSON object."""
    answers = _answers(key, attempt)
    pairs = list(zip(answers, key.cases, strict=False))
    if fault := unusable(key, attempt):
        return replace(fault, share=_share(key, pairs))
    if key.options:
        letter = _letter(key, answers[0])
        if letter == key.letter:
            message = _("Correct. {reason}").format(reason=key.options[letter][1])
            return Verdict("right", message, share=1)
        return Verdict("wrong", key.options[letter][1], letter)
    failed = [(x, case) for x, case in pairs if not key.answer.matches(x, case.right)]
    if not failed:
        return Verdict("right", _("Correct."), share=1)
    for number, hint in enumerate(key.hints):
        if all(key.answer.matches(answer, case.wrong[number]) for answer, case in pairs):
            return Verdict("wrong", hint, number, _share(key, pairs))
    message = _unrecognized(key, *failed[0], len(pairs) - len(failed))
    return Verdict("wrong", message, share=_share(key, pairs))


def is_right(key: Key, attempt: Attempt) -> bool:
    """Whether a value or a letter is right. Unlike `judge`, it looks for no mistake."""
    answer = _answers(key, attempt)[0]
    if key.options:
        return _letter(key, answer) == key.letter
    return key.answer.matches(answer, key.cases[0].right)


def unusable(key: Key, attempt: Attempt) -> Verdict | None:
    """What is amiss with an attempt, as far as can be said without knowing the right answer."""
    if "library" in attempt:
        message = _("This one is to be written from scratch, but your function calls `{name}`.")
        if key.allow:
            message = _("Your function calls `{name}`, which this exercise does not allow.")
        return Verdict("wrong", message.format(name=str(attempt["library"])[:80]))
    if "error" in attempt:
        message = _("Your code stopped with an error: `{error}`")
        if line := str(attempt.get("line", ""))[:200]:
            message = _("Your function stopped at `{line}` with an error: `{error}`")
        return Verdict("wrong", message.format(error=str(attempt["error"])[:300], line=line))
    if "not_function" in attempt:
        return _slip("not_function")
    if attempt.get("values") == [{"other": "Tree"}]:
        return _slip("whole_tree")
    answers = _answers(key, attempt)
    values = leaves(answers)
    gaps = [value is None or value == "" for value in values]
    if key.kind == "function":
        if values and all(gaps):
            return Verdict("blank", _("Not answered yet: the function returns nothing so far."))
        return _slip("no_return") if all(answer is NOTHING for answer in answers) else None
    if all(gaps):
        return Verdict("blank", _("Not answered yet. Put your answer in place of the `...`."))
    if NOTHING in values or any(gaps):
        return _slip("none" if NOTHING in values else "unfinished")
    if key.options and not _letter(key, answers[0]):
        message = _("Answer with one letter, in quotes: {letters}.")
        return Verdict("wrong", message.format(letters=listing(f'"{x}"' for x in key.options)))
    return None


def _slip(name: str) -> Verdict:
    return Verdict("wrong", _(SLIPS[name]), name)


def _answers(key: Key, attempt: Attempt) -> list[Any]:
    """One answer for each case, or for the choice."""
    answers, count = decode(attempt.get("values")), max(len(key.cases), 1)
    return ((answers if isinstance(answers, list) else []) + [None] * count)[:count]


def _letter(key: Key, answer: Any) -> str:
    values = leaves(answer)
    text = unicodedata.normalize("NFKC", str(values[0])).strip(" ().。").casefold()
    return next((x for x in key.options if len(values) == 1 and text == x.casefold()), "")


def _right_parts(key: Key, answer: Any, case: Case) -> list[bool]:
    """Which parts are right, by the right answer that suits the student best."""
    parts = answer.values if isinstance(answer, Labelled) else answer
    if not (isinstance(key.answer, Parts) and isinstance(parts, list)):
        return []
    return max((key.answer.each(parts, right) for right in case.right), key=sum)


def _share(key: Key, pairs: list[tuple[Any, Case]]) -> float:
    found = [_right_parts(key, answer, case) for answer, case in pairs]
    parts = [all(part) for part in zip(*found, strict=False)]
    return sum(parts) / len(parts) if parts else 0


def _unrecognized(key: Key, answer: Any, case: Case, passed: int) -> str:
    """The most that can be said about a wrong answer that is none of the usual mistakes."""
    kind, right = key.answer, case.right[0]
    try:
        kind.same(answer, right)
    except Misshapen as fault:
        return str(fault)
    if isinstance(kind, Numbers) and _rounded_early(kind, answer, right):
        message = _("Close. Round only at the end, and keep {count} decimal places.")
        return message.format(count=kind.decimals)
    if passed:
        found = _("Your function is right on some inputs, but not on all.")
    elif any(parts := _right_parts(key, answer, case)):
        found = _("Part {number} is not right yet.").format(number=parts.index(False) + 1)
    else:
        found = _("That is not the answer, nor one of the usual mistakes.")
    advice = key.hint or _("Go through the steps one at a time.")
    return _("{finding} {advice}").format(finding=found, advice=advice)


def _rounded_early(kind: Numbers, answer: Any, right: Any) -> bool:
    return kind.decimals > 1 and replace(kind, decimals=kind.decimals - 1).same(answer, right)
