import shutil

import pytest

from headway.corpus import shared

pytestmark = pytest.mark.usefixtures("encoder")


@pytest.fixture(autouse=True)
def on_the_pocket_treebank(monkeypatch):
    monkeypatch.setattr(shared, "treebank_files", list)
    monkeypatch.setattr(shared, "conll2000_files", list)


def test_a_name_that_is_no_file_is_a_ready_model(run):
    assert run("parse", "model2", stdin="The cat sat.").lines == [
        "(TOP (S (NP (DT The) (NN cat)) (VP (VBD sat)) (. .)))"
    ]
    chunked = run("chunk", "maxent", "--input", "text", stdin="The cat sat.").lines
    assert chunked == ["The DT B-NP", "cat NN I-NP", "sat VBD B-VP", ". . O", ""]


def test_a_file_of_that_name_comes_first(run, model, folder):
    shutil.copy(model("baseline"), folder / "model2")
    assert "holds a chunker" in run("parse", "model2").mistake


def test_a_wrong_name_is_refused_before_any_training(run):
    assert "maxent is not a parser" in run("parse", "maxent").mistake
    assert "model2 is not a chunker" in run("chunk", "model2").mistake
    assert "cannot read" in run("parse", "./model2").mistake
