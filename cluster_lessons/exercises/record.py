"""The record of an answer that `cl.check` leaves in its saved output, for the grader.

It holds no verdict. Beside the answer it has digests of the cells that the kernel had run, from
which the grader can tell whether the notebook has been changed since.
"""

import base64
import json
import re
import sys
import time
import zlib
from dataclasses import asdict, dataclass
from itertools import dropwhile
from typing import TYPE_CHECKING, Any

from .code import digest, outline

if TYPE_CHECKING:
    from .key import Key

FORMAT = 1
_PACKED = re.compile(r'data-cluster-lessons="(\d+):([\w+/=]*)"')
_KINDS = [str, int, str, str, str, dict, float, str, str, str, str]  # of a record's fields
MOST_IDS = 3  # earlier ones that a record lists
_MOST_CELLS = 400
_MOST_BYTES = 2**20


@dataclass(frozen=True)
class Record:
    """`ran`, `answer_from` and `id_from` are digests of cells, with spaces between them."""

    exercise: str
    version: int
    student_id: str
    assignment: str
    numbers: str  # a digest of the numbers that the student was given
    attempt: dict[str, Any]
    time: float
    ran: str  # all that the kernel had run
    answer_from: str  # the check, and the cells that last set what it was passed
    id_from: str  # the same for `cl.begin`
    other_ids: str = ""  # for which the kernel had shown this exercise's numbers too


def html(
    key: "Key", student_id: str, attempt: dict[str, Any], assignment: str, shown_to: list[str]
) -> str:
    """An empty element that carries the record. Editors save HTML as the kernel sent it."""
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    history = list(dict.fromkeys(reversed(shell.history_manager.input_hist_raw))) if shell else []
    begun = list(dropwhile(lambda x: not ("begin" in x and outline(x).calls("begin")), history))
    others = [x for x in dict.fromkeys(reversed(shown_to)) if x not in (student_id, "")]
    record = Record(
        key.name,
        key.version,
        student_id,
        assignment,
        key.numbers,
        attempt,
        time.time(),
        ran=" ".join(map(digest, history[:_MOST_CELLS])),
        answer_from=_sources(history, outline(history[0]).checks.get(key.name)) if history else "",
        id_from=_sources(begun, outline(begun[0]).calls("begin")[-1].names) if begun else "",
        other_ids=" ".join(others[:MOST_IDS]),
    )
    packed = base64.b64encode(zlib.compress(json.dumps(asdict(record)).encode())).decode()
    return f'<span data-cluster-lessons="{FORMAT}:{packed}"></span>'


def _sources(history: list[str], names: frozenset[str] | None) -> str:
    """The digests of the first cell of `history`, and of the first to set each of `names`."""
    found = [history[0]]
    for name in sorted(names or ()):
        found += [next((x for x in history if name in x and name in outline(x).binds), history[0])]
    return " ".join(dict.fromkeys(map(digest, found)))


def found_in(page: str) -> list[Record]:
    """The records in an output's HTML. One that is damaged, or of a later format, is left out."""
    records = []
    for version, packed in _PACKED.findall(page):
        try:
            text = zlib.decompressobj().decompress(base64.b64decode(packed), _MOST_BYTES)
            record = Record(**json.loads(text))
        except (ValueError, TypeError, RecursionError, zlib.error):
            continue
        if version == str(FORMAT) and list(map(type, vars(record).values())) == _KINDS:
            records.append(record)
    return records
