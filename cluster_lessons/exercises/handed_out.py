"""An assignment as a student's notebook carries it: every variant's numbers, in one string."""

import base64
import json
import lzma
import re
import string
from dataclasses import dataclass
from typing import Any

from ..errors import InputError
from ..language import _, listing
from .answers import Misshapen
from .attempt import Attempt
from .draw import Draw, clean_id
from .key import Key
from .plain import decode
from .verdict import Verdict, unusable

FORMAT = 1


def variant_number(uid: str, name: str, student_id: str, count: int) -> int:
    """Which of a question's `count` variants a student has.

    Classmates' ids tend to be consecutive, and up to `count` such ids all get different ones.
    """
    clean = clean_id(student_id).casefold()
    stem = clean[:-9] + clean[-9:].rstrip(string.digits)
    serial = int(clean[len(stem) :] or 0)
    return (Draw(f"{uid}/{name}/{stem}").integer(0, count - 1) + serial) % count


@dataclass(frozen=True)
class HandedOut:
    """`questions` has, by name, a `number`, `keys` as JSON, and any `figures` with their `alt`.

    Unless `feedback` is "hints", the keys hold only the givens and the outline of an answer.
    """

    uid: str
    feedback: str
    questions: dict[str, dict[str, Any]]

    def pack(self) -> str:
        text = json.dumps({"format": FORMAT, **vars(self)}, separators=(",", ":"))
        return base64.b64encode(lzma.compress(text.encode(), preset=2)).decode()

    @classmethod
    def unpack(cls, packed: str) -> "HandedOut":
        try:
            data = json.loads(lzma.decompress(base64.b64decode(packed)))
        except (ValueError, TypeError, lzma.LZMAError):
            message = _("This cell has been changed. Copy it from a fresh copy of the assignment.")
            raise InputError(message) from None
        if data.pop("format") > FORMAT:
            raise InputError(_("This assignment needs a newer version of cluster-lessons."))
        return cls(**data)

    def posed(self, name: str, student_id: str) -> tuple[Key, bytes, str]:
        """This student's key, figure and alt text."""
        if name not in self.questions:
            message = _("This assignment has no question {name!r}. It has: {names}.")
            raise InputError(message.format(name=name, names=listing(self.questions, 30)))
        question = self.questions[name]
        number = variant_number(self.uid, name, student_id, len(question["keys"]))
        figures = question["figures"] or [""]
        figure = base64.b64decode(figures[number % len(figures)])
        return Key.from_json(question["keys"][number]), figure, question["alt"]


def uid_in(text: str) -> str:
    """The uid of the packed assignment with which `text` begins. Its start is enough."""
    packed = base64.b64decode("".join(re.findall(r"[A-Za-z0-9+/]{4}", text)))
    try:
        start = lzma.LZMADecompressor(memlimit=2**24).decompress(packed, 100)
    except lzma.LZMAError:
        return ""
    return found[1].decode() if (found := re.search(rb'"uid":"(\w+)"', start)) else ""


def wrong_form(key: Key, attempt: Attempt) -> Verdict | None:
    """Why an attempt is not of the form asked for, going by the outline in `key`."""
    if fault := unusable(key, attempt):
        return fault
    for answer, case in zip(decode(attempt["values"]), key.cases, strict=False):
        try:
            key.answer.check_form(answer, case.right[0])
        except Misshapen as misfit:
            return Verdict("wrong", str(misfit))
    return None
