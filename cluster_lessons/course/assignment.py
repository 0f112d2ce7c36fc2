"""An assignment as it is kept in `private/`: what was set, its seed and its frozen variants."""

import gzip
import json
from dataclasses import asdict, dataclass, field
from datetime import datetime
from functools import cached_property
from hashlib import sha256
from pathlib import Path
from typing import Any

from ..errors import InputError
from ..exercises.handed_out import variant_number
from ..exercises.key import Key
from ..language import _

FORMAT = 1
SETTINGS, VARIANTS = "private/assignment.json", "private/variants.json.gz"

# By exercise, then by use ("notebook", "hidden", "paper", "bank"): keys as JSON.
Pools = dict[str, dict[str, list[dict[str, Any]]]]


@dataclass(frozen=True)
class Question:
    """An exercise or, if its `kind` is "written", a question that the instructor marks."""

    name: str
    number: str
    points: float
    kind: str
    ask: str = ""


@dataclass(frozen=True)
class Assignment:
    """Marking needs nothing else: no lesson, no exercise file and no data file."""

    name: str
    title: str
    lang: str
    feedback: str
    due: datetime | None
    late_penalty: float
    questions: list[Question]
    seed: str = ""
    pools: Pools = field(default_factory=dict, repr=False)

    @property
    def uid(self) -> str:
        """What tells this assignment's notebooks from all others. It does not betray the seed."""
        return sha256(f"uid/{self.seed}".encode()).hexdigest()[:16]

    def key(self, name: str, student_id: str) -> Key:
        """The variant of a question that this id's notebook showed."""
        return self._key(name, "notebook", student_id)

    def hidden(self, name: str, seed: str) -> Key:
        """A function's key on inputs that are in no student's notebook."""
        return self._key(name, "hidden", seed)

    def variants(self, name: str) -> list[Key]:
        """All that a notebook can show of a question."""
        return [self._thaw(name, "notebook", x) for x in range(len(self.pools[name]["notebook"]))]

    def _key(self, name: str, use: str, seed: str) -> Key:
        count = len(self.pools[name][use])
        return self._thaw(name, use, variant_number(self.uid, name, seed, count))

    def _thaw(self, name: str, use: str, number: int) -> Key:
        if (which := (name, use, number)) not in self._thawed:
            self._thawed[which] = Key.from_json(self.pools[name][use][number])
        return self._thawed[which]

    @cached_property
    def _thawed(self) -> dict[tuple[str, str, int], Key]:
        return {}

    def files(self) -> dict[str, bytes]:
        """What `load` reads."""
        settings = {name: getattr(self, name) for name in self.__dataclass_fields__}
        variants = json.dumps(settings.pop("pools"), separators=(",", ":"))
        settings |= {
            "due": self.due and self.due.isoformat(),
            "questions": [asdict(question) for question in self.questions],
        }
        text = json.dumps({"format": FORMAT, **settings}, ensure_ascii=False, indent=1)
        # The variants come first, so that settings are never found without them.
        return {VARIANTS: gzip.compress(variants.encode(), 3, mtime=0), SETTINGS: text.encode()}


def load(folder: Path) -> Assignment:
    """The assignment that `assign` wrote in `folder`. Its `private` folder will do as well."""
    if (folder / Path(SETTINGS).name).is_file():
        settings, variants = (folder / Path(name).name for name in (SETTINGS, VARIANTS))
    else:
        settings, variants = folder / SETTINGS, folder / VARIANTS
    if not settings.is_file():
        message = _("{folder} holds no assignment. Name the folder that `assign --out` wrote.")
        raise InputError(message.format(folder=folder))
    try:
        data = json.loads(settings.read_bytes())
        if data.pop("format") > FORMAT:
            raise InputError(_("This assignment needs a newer version of cluster-lessons."))
        data["due"] = data["due"] and datetime.fromisoformat(data["due"])
        data["questions"] = [Question(**question) for question in data["questions"]]
        return Assignment(**data, pools=json.loads(gzip.decompress(variants.read_bytes())))
    except InputError:
        raise
    except (OSError, EOFError, ValueError, KeyError, TypeError) as error:
        message = _("The assignment in {folder} is damaged ({error}). Restore it from a copy.")
        raise InputError(message.format(folder=settings.parent, error=error)) from error
