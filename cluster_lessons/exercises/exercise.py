"""An exercise, whole: its words, a student's own numbers, the answer and the usual mistakes."""

import copy
import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import chdir, suppress
from dataclasses import KW_ONLY, dataclass, field
from itertools import combinations
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from ..errors import InputError
from ..language import N_, _, listing
from .answers import AnyOf, Kind, Numbers
from .draw import Draw, Redraw, clean_id
from .key import Case, Key
from .plain import plain
from .wording import Text, say

if TYPE_CHECKING:
    from .variant import Variant

KINDS = {
    "hand": N_("by hand"),
    "function": N_("write the function"),
    "table": N_("analyze a table"),
    "interpret": N_("interpret"),
}
_MOST_DRAWS = 2000
_FEWEST_TRIALS = 4
_TRIALS_TO_CHOOSE_FROM = 28


@dataclass(frozen=True, eq=False)
class Exercise:
    """One exercise. `docs/exercises.md` explains each argument and shows each kind.

    `given(draw)` makes a student's numbers. `solution`, each of the `mistakes`, `working` and
    `figure` are called with them; a tuple is spread over the arguments.

    >>> total = Exercise(
    ...     "total",
    ...     "hand",
    ...     prompt="Add up the three numbers.",
    ...     given=lambda draw: draw.integers(1, 99, 3),
    ...     solution=sum,
    ...     mistakes={max: "That is only the largest of the three."},
    ... )
    >>> variant = total.variant("2024001")
    >>> variant.right == [[sum(variant.givens[0].value)]]
    True
    """

    name: str
    kind: str
    _keywords: KW_ONLY
    solution: Any
    given: Callable[[Draw], Any] | None = None
    answer: Kind = field(default_factory=Numbers)
    mistakes: Mapping[Callable[..., Any], Text] = field(default_factory=dict)
    hint: Text = ""
    options: Mapping[str, tuple[Text, Text]] = field(default_factory=dict)

    prompt: Text = ""
    shown: Mapping[str, Text] = field(default_factory=dict)
    asked: Mapping[str, Text | Sequence[Text]] = field(default_factory=dict)
    working: Callable[..., Text] | None = None
    rounded: Callable[..., Any] | None = None
    figure: Callable[..., Any] | None = None
    alt: Text = ""

    entry: Text = ""
    show: str = ""
    starter: str = ""
    worked: str = ""
    trial: Callable[[Draw], Any] | None = None
    allow: Sequence[str] = ()
    forbid: Sequence[str] = ()

    points: float = 1
    version: int = 1
    folder: Path = Path()  # where its own data files are

    def __post_init__(self) -> None:
        if not (self.name.isidentifier() and self.name.isascii()):
            fault = _("its name may hold only English letters, digits and underscores")
        elif self.kind not in KINDS:
            fault = _("its kind must be one of {kinds}").format(kinds=listing(KINDS))
        elif self.kind == "interpret" and self.solution not in self.options:
            fault = _("its `solution` must be the letter of one of its `options`")
        elif self.kind != "interpret" and not (callable(self.given) and callable(self.solution)):
            fault = _("its `given` and its `solution` must be functions")
        elif not all(name.isidentifier() for name in (*self.shown, *self.asked)):
            fault = _("the keys of `shown` and `asked` must be names for variables")
        elif self.figure and not self.alt:
            fault = _("its `figure` needs `alt`, a text that says what it shows")
        else:
            return
        raise InputError(
            _("Exercise {name!r} cannot be used: {fault}.").format(name=self.name, fault=fault)
        )

    def variant(self, seed: str, shuffle: bool = True) -> "Variant":
        """The question for this seed or student id, in the current language, as plain data.

        Without `shuffle`, a choice has its options as the lesson lists them.
        """
        from .variant import variant_of

        return variant_of(self, self.key(seed).shuffled(seed) if shuffle else self.key(seed))

    def key(self, student_id: str) -> Key:
        """What judges this student's answer, in the current language."""
        if self.kind == "function":
            return self._key(self.trials(student_id))
        return self._key([] if self.kind == "interpret" else [self.case(student_id)])

    def key_for(self, inputs: list[tuple[Any, ...]]) -> Key:
        """The key to numbers that were drawn earlier."""
        return self._key(
            [Case(x, self.results(self.solution, x), [*self._mistaken(x)]) for x in inputs]
        )

    def _key(self, cases: list[Case]) -> Key:
        answer = self._allowing_for_rounding(cases[0]) if self.rounded and cases else self.answer
        return Key(
            self.name,
            self.kind,
            self.version,
            cases,
            answer,
            hints=[say(hint) for hint in self.mistakes.values()],
            hint=say(self.hint),
            options={x: (say(text), say(why)) for x, (text, why) in self.options.items()},
            letter=self.solution if self.kind == "interpret" else "",
            allow=tuple(self.allow),
            forbid=tuple(self.forbid),
        )

    def case(self, student_id: str) -> Case:
        """This student's numbers, on which the solution and the mistakes all differ."""
        return self._draw(self.given, _seed(student_id), self._tells_apart)

    def trials(self, student_id: str) -> list[Case]:
        """Inputs for a student's function. No fixed answer and no known mistake passes them all.

        Whatever the draw can vary, they do vary: each number, size and count of groups.
        """
        seed, draw, first = _seed(student_id), self.trial or self.given, self.case(student_id)

        def another_answer(case: Case) -> bool:
            return not self._overlap(case.right, first.right)

        cases = [first, self._draw(draw, f"{seed}/1", another_answer)]
        traits = [_traits(case.arguments) for case in cases]
        for number in range(2, _TRIALS_TO_CHOOSE_FROM):
            fixed = set.intersection(*traits)
            if len(cases) >= _FEWEST_TRIALS and not fixed:
                break
            case = self._draw(draw, f"{seed}/{number}", lambda case: True)
            if len(cases) < _FEWEST_TRIALS or not fixed <= _traits(case.arguments):
                cases.append(case)
                traits.append(_traits(case.arguments))
        for case in cases[1:]:
            case.wrong.extend(self._mistaken(case.arguments))
        return cases

    def call(self, method: Callable[..., Any], arguments: tuple[Any, ...]) -> Any:
        """What one of the author's functions returns. It cannot change the numbers."""
        with warnings.catch_warnings(action="ignore"), chdir(self.folder):
            return method(*copy.deepcopy(arguments))

    def results(self, method: Callable[..., Any], arguments: tuple[Any, ...]) -> list[Any]:
        """The answers that the solution, or a mistake, gives on these numbers."""
        result = self.call(method, arguments)
        return [plain(one) for one in (result.answers if isinstance(result, AnyOf) else [result])]

    def _mistaken(self, arguments: tuple[Any, ...], strict: bool = False) -> Iterator[list[Any]]:
        """Each mistake's answers. It need cope only with the numbers that a student is shown."""
        for mistake in self.mistakes:
            try:
                yield self.results(mistake, arguments)
            except Exception:
                if strict:
                    raise
                yield []

    def _allowing_for_rounding(self, case: Case) -> Kind:
        """The kind of answer, wide enough for rounded working but not for any mistake."""
        assert self.rounded
        rough = [
            result
            for places in (2, 3, 4)
            for result in self.results(self.rounded, (_rounding(places), *case.arguments))
        ]
        for share in (1, 0.8, 0.6, 0.4, 0.2):
            wider = self.answer.widened(case.right[0], rough, share)
            if not any(wider.matches(x, case.right) for wrong in case.wrong for x in wrong):
                return wider
        return self.answer

    def _overlap(self, these: list[Any], those: list[Any]) -> bool:
        return any(self.answer.matches(one, those, loosely=True) for one in these)

    def _tells_apart(self, case: Case) -> bool:
        for results in self._mistaken(case.arguments, strict=True):
            case.wrong.append(results)
            if self._overlap(results, case.right):
                return False
        return not any(self._overlap(*pair) for pair in combinations(case.wrong, 2))

    def _draw(self, draw: Any, seed: str, suits: Callable[[Case], bool]) -> Case:
        for attempt in range(_MOST_DRAWS):
            with suppress(Redraw):
                given = self.call(draw, (Draw(f"{self.name}/{self.version}/{attempt}/{seed}"),))
                arguments = given if isinstance(given, tuple) else (given,)
                case = Case(arguments, self.results(self.solution, arguments))
                if suits(case):
                    return case
        raise InputError(
            _(
                "Exercise {name!r} found no numbers on which its solution and its mistakes all "
                "differ. Widen its draw, or drop a mistake that equals another."
            ).format(name=self.name)
        )


def _seed(student_id: str) -> str:
    return clean_id(student_id).casefold()


def _rounding(places: int) -> Callable[[Any], Any]:
    return lambda value: np.round(value, places)


def _traits(arguments: tuple[Any, ...]) -> set[tuple[Any, ...]]:
    """What a careless function might take for granted about its arguments."""
    found: set[tuple[Any, ...]] = set()
    for place, value in enumerate(arguments):
        if np.isscalar(value):
            found.add((place, value))
        elif isinstance(value, np.ndarray | pd.Series | pd.DataFrame | list):
            cells = np.array(value, dtype=object)
            found |= {(place, axis, size) for axis, size in enumerate(cells.shape)}
            if cells.ndim == 1:
                found.add((place, "groups", len(set(map(str, cells)))))
    return found
