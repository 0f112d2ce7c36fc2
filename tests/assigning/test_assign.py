"""`assign`: what a student's notebook holds, and what stays true after it is handed out."""

import base64
import json
import lzma
import re
import shutil

import nbformat
import pytest

import cluster_lessons as cl
from cluster_lessons.course import assignment
from cluster_lessons.course.assigning import assign
from cluster_lessons.exercises import session
from cluster_lessons.exercises.handed_out import variant_number
from cluster_lessons.exercises.plain import leaves

ASKED = ("three_distances", "next_merge", "read_the_tree", "write_minkowski", "spss_default_tree")
HOMEWORK = (
    'title = "Homework <b>1</b>"\ndue = 2027-03-15\nlate_penalty = 0.1\n'
    + "".join(f'[[question]]\nexercise = "{name}"\npoints = 3\n' for name in ASKED)
    + '[[question]]\nname = "why"\nask = "Why <script>scale</script>?"\npoints = 2.5\n'
)
OWN = """
import pandas as pd
import cluster_lessons as cl

harvest = cl.Exercise(
    "harvest", "hand", prompt="{prompt}", shown={{"plots": ""}}, solution={solution},
    given=lambda draw: draw.rows(pd.read_csv("plots.csv", index_col=0), 3),
    mistakes={{{mistakes}}}, version={version},
)
"""
OWN_HOMEWORK = 'lessons = "mine"\n[[question]]\nexercise = "harvest"\n'


def write_own(tmp_path, first=1, **changes):
    (tmp_path / "mine").mkdir(exist_ok=True)
    rows = "".join(f"p{n},{first + n * n}\n" for n in range(12))
    (tmp_path / "mine/plots.csv").write_text(f"plot,kg\n{rows}", encoding="utf-8")
    usual = {"prompt": "Add.", "solution": "lambda t: t.kg.sum()", "mistakes": "", "version": 1}
    (tmp_path / "mine/a_exercises.py").write_text(OWN.format(**usual | changes), encoding="utf-8")


@pytest.fixture
def work(tmp_path, monkeypatch, capsys):
    """`work(notebook, id)` runs a notebook in an empty folder, and gives its names and output."""
    monkeypatch.setattr("IPython.get_ipython", lambda: None)
    (tmp_path / "empty").mkdir()
    monkeypatch.chdir(tmp_path / "empty")

    def run(place, student):
        monkeypatch.setattr(session, "_session", session._Session())
        names = {"display": print}
        for cell in nbformat.read(tmp_path / "out" / place, 4).cells:
            if cell.cell_type == "code":
                exec(cell.source.replace('cl.begin("")', f'cl.begin("{student}")'), names)
        return capsys.readouterr().out

    return run


def unpacked(path):
    text = path.read_text(encoding="utf-8")
    packed = re.search(r'open_assignment\(\\"(.*?)\\"', text)[1]
    return text.replace(packed, ""), json.loads(lzma.decompress(base64.b64decode(packed)))


def test_the_student_gets_one_notebook_with_no_answer_in_it(make, tmp_path):
    make(HOMEWORK)
    made = assignment.load(tmp_path / "out")
    assert [path.name for path in (tmp_path / "out/student").iterdir()] == ["hw.ipynb"]
    nbformat.validate(nbformat.read(tmp_path / "out/student/hw.ipynb", 4))
    text, data = unpacked(tmp_path / "out/student/hw.ipynb")
    assert all(x in text for x in ("17.5 points", "3 points", "2027-03-15 23:59", "loses 10%"))
    assert [x for x in ("SOLUTION", "<b>", "<script>", made.seed) if x in text + str(data)] == []
    for name in ASKED:
        private = made.key(name, "7")
        told = [*private.hints, *(why for _text, why in private.options.values()), private.hint]
        assert [x for x in told if x and x in text + str(data)] == []
        for key in data["questions"][name]["keys"]:
            assert not key["letter"]
            outlines = [x for _given, right, *wrong in key["cases"] for x in (right, wrong)]
            values = re.sub(r'"rows": \[.*?\]|"(values|columns)"|null', "", json.dumps(outlines))
            assert set(values) <= set('[]{}:,0"? ')
    hidden = {str(made.hidden("write_minkowski", str(n)).inputs[0]) for n in range(8)}
    assert hidden.isdisjoint(str(made.key("write_minkowski", str(n)).inputs[0]) for n in range(20))


def test_a_check_says_only_whether_the_form_is_right(make, work, tmp_path, capsys):
    make(HOMEWORK)
    assert "Recorded: 0 of 5" in work("student/hw.ipynb", "2024001")
    key = assignment.load(tmp_path / "out").key("next_merge", "2024001")
    assert cl.given("next_merge").equals(key.cases[0].given)

    def said(name, *answer):
        cl.check(name, *answer)
        return capsys.readouterr().out

    recorded = said("next_merge", *key.cases[0].right[0])
    assert recorded.startswith("[*] Recorded")
    assert {said("next_merge", x, -1) for x in ("AB", ["A", "B", "C", "D"], "?")} == {recorded}
    assert {said("read_the_tree", letter) for letter in "abcd"} == {recorded}
    assert said("write_minkowski", lambda a, b, p: 0) == recorded
    assert "2 parts" in said("next_merge", 3)
    assert "one number" in said("next_merge", "AB", [1, 2])
    assert "each of the 12 rows" in said("spss_default_tree", [1, 2], 3)
    assert "one letter" in said("read_the_tree", "z")
    with pytest.raises(cl.InputError, match="no question 'ward_cost'"):
        cl.given("ward_cost")


@pytest.mark.parametrize("lang", ["en", "zh"])
def test_the_private_notebook_solves_every_question(make, work, lang):
    make(f'lang = "{lang}"\n' + HOMEWORK.replace('"read_the_tree"', '"ward_cost"'))
    assert work("private/hw.ipynb", "0024001").count("[+]") == 2 * len(ASKED)


def test_the_private_notebook_follows_the_shuffled_options(make, work):
    make('[[question]]\nexercise = "read_the_tree"')
    assert {work("private/hw.ipynb", str(n)).count("[+]") for n in range(7)} == {2}


def test_practice_names_the_mistake(make, work, tmp_path, capsys):
    make('feedback = "hints"\n' + HOMEWORK)
    work("student/hw.ipynb", "5")
    key = assignment.load(tmp_path / "out").key("next_merge", "5")
    cl.check("next_merge", *key.cases[0].wrong[0][0])
    assert key.hints[0] in capsys.readouterr().out


def test_classmates_get_different_variants_and_none_share_them_all():
    ids = [f"S{2024000 + n}" for n in range(200)]
    assert len({variant_number("uid", "a", x, 400) for x in ids}) == 200
    ids += [f"S{2024400 + n}" for n in range(200)]
    both = {(variant_number("u", "a", x, 400), variant_number("u", "b", x, 401)) for x in ids}
    assert len(both) == 400


def test_the_seed_is_private_to_each_assignment(make, tmp_path):
    drawn = []
    for _time in range(2):
        make('[[question]]\nexercise = "next_merge"')
        drawn.append(assignment.load(tmp_path / "out").pools)
        shutil.rmtree(tmp_path / "out")
    assert drawn[0] != drawn[1]


def numbers(tmp_path):
    pools = assignment.load(tmp_path / "out").pools["harvest"]
    return {use: [key["cases"][0][:2] for key in keys] for use, keys in pools.items()}


def test_mending_leaves_what_was_handed_out_valid(make, work, tmp_path):
    write_own(tmp_path)
    make(OWN_HOMEWORK, paper=2)
    before, shown = numbers(tmp_path), work("student/hw.ipynb", "3")
    write_own(tmp_path, first=500, prompt="Add up.", mistakes="lambda t: t.kg.max(): 'Only one.'")
    assert make(f'title = "New"\n{OWN_HOMEWORK}[[question]]\nname = "a"\nask = "?"', paper=2) == []
    assert numbers(tmp_path) == before
    assert work("student/hw.ipynb", "3") == shown
    key = (tmp_path / "out/private/A_key.html").read_text(encoding="utf-8")
    assert "Add up." in key and "Only one." in key
    shutil.rmtree(tmp_path / "mine")
    assert assignment.load(tmp_path / "out/private").key("harvest", "3").hints == ["Only one."]


def test_a_changed_answer_is_taken_only_when_asked_for(make, tmp_path):
    write_own(tmp_path)
    make(OWN_HOMEWORK)
    before = numbers(tmp_path)["notebook"]
    write_own(tmp_path, solution="lambda t: 2 * t.kg.sum()")
    (note,) = make(OWN_HOMEWORK)
    assert "harvest" in note and "--rekey" in note
    assert numbers(tmp_path)["notebook"] == before
    make(OWN_HOMEWORK, rekey=True)
    assert numbers(tmp_path)["notebook"] == [[x, [2 * leaves(y)[0]]] for x, y in before]
    write_own(tmp_path, version=2)
    with pytest.raises(cl.InputError, match="another version"):
        make(OWN_HOMEWORK)


def test_a_lost_seed_is_not_silently_replaced(make, tmp_path):
    make(HOMEWORK)
    with pytest.raises(cl.InputError, match=r"hw（en）"):
        make('lang = "zh"\n' + HOMEWORK)
    shutil.rmtree(tmp_path / "out/private")
    with pytest.raises(cl.InputError, match="has lost"):
        make('lang = "en"\n' + HOMEWORK)


def test_an_exercise_whose_cells_are_in_its_lesson_can_be_set(make, work, tmp_path):
    write_own(tmp_path, prompt="")
    (tmp_path / "mine/a.py").write_text(
        '# %%\nfrom math import fsum\n\n# %% [markdown] tags=["en"] exercise="harvest"\n# Sum?\n\n'
        '# %% tags=["given"] exercise="harvest"\nt = cl.given("harvest")\n\n'
        '# %% exercise="harvest"\nx = ...  # STUDENT\n# BEGIN SOLUTION\nx = fsum(t.kg)\n'
        '# END SOLUTION\ncl.check("harvest", x)\n'
    )
    make(OWN_HOMEWORK, paper=1, bank=1)
    assert "Sum?" in (tmp_path / "out/paper/A.html").read_text(encoding="utf-8")
    assert "Solved: 1 of 1" in work("private/hw.ipynb", "1")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("title = “Homework”", "line 1.*straight quotes"),
        ('title = "x"', "from 1 to 100 questions"),
        ('titel = "x"', "no setting `titel`"),
        ('due = "2027-03-15"', "a date without quotes"),
        ("late_penalty = 10", "from 0 to 1"),
        ('feedback = "yes"', "must be"),
        ('lang = "cn"', "no language"),
        ('lessons = "nowhere"', "no folder"),
        ('[question]\nexercise = "next_merge"', "`question` must be a list"),
        ('[[question]]\nexercise = "next_merg"', "question 1: There is no exercise"),
        ('[[question]]\nexercise = "next_merge"\ndue = 2027-01-01', "no setting `due`"),
        ('[[question]]\nexercise = "next_merge"\npoints = "3"', "a number without quotes"),
        ('[[question]]\nexercise = "next_merge"\npoints = -1', "0 or more"),
        ('[[question]]\nexercise = "next_merge"\n' * 2, "question 2: the name next_merge"),
        ('[[question]]\nask = "Why?"', "both `name` and `ask`"),
        ('[[question]]\nname = "total"\nask = "Why?"', "is taken"),
        ('[[question]]\nname = "=a b"\nask = "Why?"', "only letters"),
    ],
)
def test_a_faulty_file_is_refused_by_cause_and_nothing_is_written(make, tmp_path, text, words):
    with pytest.raises(cl.InputError, match=words):
        make(text)
    assert not (tmp_path / "out").exists()


def test_a_file_from_notepad_is_read(make, tmp_path):
    make('\ufefftitle = "第一次作业"\r\n[[question]]\r\nexercise = "next_merge"\r\n')
    assert assignment.load(tmp_path / "out").title == "第一次作业"


def test_a_paper_numbers_its_questions_without_gaps_and_holds_no_answer(make, tmp_path):
    (note,) = make(HOMEWORK, paper=3)
    assert "write_minkowski, spss_default_tree" in note
    pages = [(tmp_path / f"out/paper/{x}.html").read_text(encoding="utf-8") for x in "ABC"]
    bodies = [page.partition("<body>")[2] for page in pages]
    assert len({body.partition("Question 1")[2] for body in bodies}) == 3
    for letter, body in zip("ABC", bodies, strict=True):
        key = (tmp_path / f"out/private/{letter}_key.html").read_text(encoding="utf-8")
        assert re.findall(r"Question (\d)", body) == [*"1234"]
        assert f"Version {letter} · 11.5 points" in body
        assert set(re.findall(r'class="blank">(.*?)<', body)) == {""}
        assert all(re.findall(r'class="blank">(.*?)<', key))
        assert [x for x in ("circled", "<!--", "<aside", "<script", "<b>1") if x in body] == []
        assert "<title>Answer key" in key and len(key.encode()) < 400_000


@pytest.mark.parametrize(
    ("lang", "names"),
    [("en", "cluster|iteration|k|x|ln l"), ("zh", "类|迭代|类数|x|ln l")],
)
def test_tables_on_paper_name_their_axes(make, tmp_path, lang, names):
    asked = ("stopping_limit", "ch_by_hand", "em_by_hand", "bic_by_hand")
    text = f'lang = "{lang}"\n' + "".join(f'[[question]]\nexercise = "{x}"\n' for x in asked)
    for _drawn_then_frozen in range(2):
        make(text, paper=1)
        page = (tmp_path / "out/paper/A.html").read_text(encoding="utf-8").casefold()
        cluster, iteration, *others = names.split("|")
        assert re.search(f'colspan="3"[^>]*>{cluster}</th></tr><tr><th>{iteration}<', page)
        assert [name for name in others if f">{name}</th>" not in page] == []


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(cl.InputError, match=r"no file .*hw\.toml"):
        assign.assign(tmp_path / "hw.toml", tmp_path / "out")
