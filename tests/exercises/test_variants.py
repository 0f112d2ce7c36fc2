"""Every exercise of the course is whole: it can be asked with nothing but its variant."""

import re
from functools import cache

import numpy as np
import pandas as pd
import pytest

import cluster_lessons as cl
from cluster_lessons import language
from cluster_lessons.course import editions, sources
from cluster_lessons.exercises import registry, session
from cluster_lessons.exercises.answers import Directions, Distances, Names, Numbers, Partition

COURSE = [
    pytest.param(exercise, id=f"lesson{path.name[:2]}-{name}")
    for path in registry.files_in()
    for name, exercise in registry.exercises_in(path).items()
]
ON_PAPER = [item for item in COURSE if item.values[0].kind in ("hand", "interpret")]
IN_BLANKS = [item for item in COURSE if item.values[0].kind in ("hand", "table")]
ONLY_IN_A_LESSON = re.compile(
    r"in quotes|引号|`[\[(\"]|cl\.|\bmy_|\b(above|earlier|previous) (cell|section|table|figure)"
    r"|\b(this|the) (lesson|notebook)\b|\b(section|exercise) \d|本课|上一题|上文|第 \d+ 节|练习 \d",
    re.IGNORECASE,
)


@cache
def variants(exercise, lang):
    with language.using(lang):
        return [exercise.variant(f"seed {number}") for number in range(5)]


@pytest.mark.parametrize("exercise", ON_PAPER)
def test_it_is_worded_for_paper(exercise, lang):
    for variant in variants(exercise, lang):
        options = [text for text, _why in variant.key.options.values()]
        words = " ".join([variant.prompt, *options, *(x.caption for x in variant.givens)])
        assert ONLY_IN_A_LESSON.findall(words) == []
        assert bool(re.search("[一-鿿]", variant.prompt)) == (lang == "zh")
        assert len(variant.givens) < 2 or all(given.caption for given in variant.givens)
        assert variant.working
        assert not re.search(r"iloc|np\.|array\(|dtype|\d\.\d{7}", variant.working)


@pytest.mark.parametrize("exercise", [x for x in ON_PAPER if x.values[0].kind == "hand"])
def test_its_working_has_the_variants_own_numbers(exercise, lang):
    assert len({variant.working for variant in variants(exercise, lang)}) > 1


@pytest.mark.parametrize("exercise", IN_BLANKS)
def test_its_answer_and_mistakes_fit_labelled_blanks(exercise, lang):
    assert exercise.asked and all(exercise.asked.values())
    for variant in variants(exercise, lang):
        labels = [blank.label for blank in variant.blanks]
        assert len(set(labels)) == len(labels)
        assert variant.right and all(len(values) == len(labels) for values in variant.right)
        assert variant.wrong


@pytest.mark.parametrize("path", registry.files_in(), ids=lambda path: f"lesson{path.name[:2]}")
def test_each_worked_solution_is_right_with_no_lesson_around_it(path, lang, monkeypatch):
    monkeypatch.setattr(session, "_session", session._Session("0024001"))
    monkeypatch.setenv("NBGRADER_EXECUTION", "validate")  # so that a wrong answer raises
    lesson = sources.read(sources.find(picks=[path.name[:2]])[0])
    assert list(lesson.placed) == lesson.exercises == list(registry.exercises_in(path))
    cells = editions.cells(lesson, lang, instructor=True)
    with language.using(lang):
        for name in lesson.exercises:
            names = {"np": np, "pd": pd, "cl": cl, "display": print}
            for cell in (c for c in cells if c.exercise == name and c.kind == "code"):
                exec(cell.text, names)
    assert set(session._session.states.values()) == {"right"}


@pytest.fixture(params=language.LANGUAGES)
def lang(request):
    return request.param


TABLE = pd.DataFrame({"x": [1, 2, 3]}, [*"ABC"])


@pytest.mark.parametrize(
    ("kind", "answer", "labels", "values"),
    [
        (Numbers(), 2.5, ["A"], [2.5]),
        (Numbers(), TABLE.x, ["A: A", "A: B", "A: C"], [1, 2, 3]),
        (Numbers(any_order=True), [[9, 1], [2, 5]], ["A: 1, 1", "A: 1, 2"], [2, 5, 9, 1]),
        (Distances(), [[0, 4, 5], [4, 0, 6], [5, 6, 0]], ["A: 1, 2", "A: 1, 3"], [4, 5, 6]),
        (Directions(), [-0.6, 0.8], ["A: 1", "A: 2"], [0.6, -0.8]),
        (Names(), "B", ["A"], ["B"]),
        (Names(), ["C", "A"], ["A: A", "A: B", "A: C"], ["yes", "no", "yes"]),
        (Names(ordered=True), ["C", "A"], ["A: 1", "A: 2"], ["C", "A"]),
        (Partition(), [7, 3, 7, -1], ["A: 1", "A: 2"], ["1", "2", "1", "noise"]),
    ],
)
def test_an_answer_with_many_forms_is_asked_in_one(kind, answer, labels, values):
    exercise = cl.Exercise(
        "x", "hand", given=lambda d: TABLE, solution=lambda t: answer, answer=kind, asked={"a": "A"}
    )
    variant = exercise.variant("")
    assert [blank.label for blank in variant.blanks][: len(labels)] == labels
    assert variant.right == [values]


def test_shuffled_options_keep_their_reasons_and_the_key_moves():
    exercise = registry.find("read_the_tree")[0]
    plain = exercise.key("")
    drawn = [exercise.variant(str(seed)) for seed in range(30)]
    assert {variant.key.letter for variant in drawn} == set(plain.options)
    for variant in drawn:
        assert variant.key.options[variant.right[0][0]] == plain.options[plain.letter]
        assert sorted(variant.key.options.values()) == sorted(plain.options.values())


def test_a_mistake_that_raises_is_excused_only_on_numbers_that_it_did_not_choose():
    mistakes = {lambda x: 1 / x: "Inverted.", lambda x: -x: "Negated."}
    same = cl.Exercise("same", "hand", given=lambda draw: 0, solution=abs, mistakes=mistakes)
    assert same.key_for([(0,)]).cases[0].wrong == [[], [0]]
    with pytest.raises(ZeroDivisionError):
        same.key("1")
