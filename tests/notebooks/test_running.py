"""Every lesson, run in a real kernel."""

import re

import pytest
from nbformat.v4 import new_code_cell
from notebooks.course_files import LESSONS, built, check_names, each_lesson, outputs, verdicts

from headway import english
from headway.course import held_out, prepare
from headway.course.materials import stand_ins
from headway.course.materials.learners import full_team
from headway.course.notebooks.running import run, tidied

SLOW = ("05-", "06-", "09-", "10-", "11-", "13-", "13b", "23-", "24-", "27-", "28")
"""With what they train, these take too long on the real corpora for the quick tests."""

SAY_CORPORA = """
from headway import corpus
assert corpus.treebank().is_pocket is corpus.conll2000().is_pocket is {}
"""


def run_on(notebook, pocket):
    """Run a notebook, and make sure of the data that it ran on."""
    notebook.cells.append(new_code_cell(SAY_CORPORA.format(pocket)))
    if pocket:  # NLTK also looks in the home folder and the system's, so the variable is not enough
        notebook.cells.insert(0, new_code_cell("import nltk; nltk.data.path.clear()"))
    ran = run(notebook)
    ran.cells = ran.cells[int(pocket) : -1]
    noise = "".join(output.text for output in outputs(ran) if output.get("name") == "stderr")
    assert not re.search("Warning|Traceback|Cannot find", noise), noise
    return ran


def assert_every_check(status, lesson, ran):
    said = verdicts(ran)
    assert list(said) == check_names(lesson)
    assert not {name: words for name, (found, words) in said.items() if found != status}


def quick_if(is_quick):
    marked = [pytest.param(x, marks=() if is_quick(x) else pytest.mark.full) for x in LESSONS]
    return pytest.mark.parametrize("lesson", marked, ids=repr)


@quick_if(lambda lesson: lesson.name.startswith(("00-", *SLOW)))
def test_solved_on_the_pocket_treebank(lesson):
    ran = run_on(lesson.solved(), pocket=True)
    assert_every_check("right", lesson, ran)
    assert not [o.text for o in outputs(ran) if "Waiting for exercise" in o.get("text", "")]


@pytest.fixture(scope="session")
def full_size(corpora):
    """Once the team of ten is in the cache, the lessons show the learners at full size."""
    full_team()


@pytest.fixture(scope="session")
def prepared(full_size):
    assert not prepare().problems


@pytest.mark.first
def test_the_learners_can_be_had_at_full_size(full_size):
    assert held_out().is_full


@quick_if(lambda lesson: not lesson.name.startswith(SLOW))
def test_solved_on_the_real_corpora(lesson, full_size, request):
    """This holds each figure in the prose."""
    if lesson.name.startswith(SLOW):
        request.getfixturevalue("prepared")
    if lesson.name.startswith("00-"):  # or else its small models might stand in
        for name in stand_ins.NAMES:
            english(name)
    assert_every_check("right", lesson, run_on(lesson.solved(), pocket=False))


@pytest.mark.full
@each_lesson
def test_untouched_on_the_real_corpora_prints_what_was_committed(lesson, prepared):
    ran = run_on(lesson.for_student(), pocket=False)
    assert_every_check("untried", lesson, ran)
    assert not [output for output in outputs(ran) if "Compiling Headway" in output.get("text", "")]
    assert plain_text(tidied(ran)) == plain_text(built(lesson)), "run `make notebooks`"


def plain_text(notebook):
    return [output.get("text") or output.data.get("text/plain") for output in outputs(notebook)]


@pytest.mark.full
@pytest.mark.parametrize("with_encoder", [True, False])
def test_the_tour_is_true_of_its_small_models(with_encoder, encoder, monkeypatch, tmp_path):
    monkeypatch.setenv("HEADWAY_CACHE", str(tmp_path))
    if not with_encoder:
        monkeypatch.setenv("HEADWAY_ENCODER", str(tmp_path))
    [tour] = (lesson for lesson in LESSONS if lesson.name.startswith("00-"))
    ran = run(tour.solved())
    assert_every_check("right", tour, ran)
    assert "".join(output.get("text", "") for output in outputs(ran)).count("Small models") == 1
