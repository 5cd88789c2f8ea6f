import pytest

from headway import HeadwayError, corpus, scoring
from headway.course import ablated
from headway.course.materials import ablations
from headway.experiments.parser_runs import parses
from headway.experiments.variants import VARIANTS, WHOLE, runs_of
from headway.parsing import Model2
from headway.trees import plain


@pytest.fixture(autouse=True)
def on_the_pocket_treebank(monkeypatch):
    monkeypatch.setattr(corpus, "treebank", corpus.pocket)


def test_a_study_holds_what_the_changed_model_really_says():
    study, bank = ablated("distance"), corpus.pocket()
    words = [plain(tree).leaves() for tree in bank.dev]
    scores = []
    for name, model in (WHOLE, Model2()), ("distance", Model2(adjacency=False, verb=False)):
        trees = model.fit(bank.train).predict(words)
        assert study.trees(name) == trees == study.parser(name).predict(words)
        scores.append(scoring.trees(bank.dev, trees).f)
    assert study.effect("distance").estimate == pytest.approx(scores[1] - scores[0])
    assert "No distance" in repr(study) and "No frames" not in repr(study)


def test_no_two_variants_are_the_same_model():
    settings = [repr((v.untrained, v.afterwards)) for v in VARIANTS.values()]
    assert len(set(settings)) == len(settings)
    assert all(name in " ".join(ablated.__doc__.split()) for name in VARIANTS)


def test_the_full_runs_are_used_once_this_kernel_has_asked_for_them(monkeypatch, tmp_path):
    monkeypatch.setenv("HEADWAY_CACHE", str(tmp_path))
    monkeypatch.setattr(ablations, "SMALL_TRAIN", 40)
    monkeypatch.setattr(ablations, "SMALL_DEV", 5)
    monkeypatch.setattr("headway.experiments.variants.VARIANTS", {WHOLE: VARIANTS[WHOLE]})
    assert "40 trees; scored on 5 dev" in ablated().sizes()
    runs_of(corpus.pocket().train, corpus.pocket().dev, jobs=1)  # as `prepare` does, elsewhere
    assert len(ablated().train) == 40
    ablated(full=True)
    assert ablated().train == corpus.pocket().train
    assert len(ablated(full=False).train) == 40


def test_an_unknown_name_lists_the_known():
    with pytest.raises(HeadwayError, match=r"adjacency, verb, .*not 'heads'"):
        ablated("heads")


def test_a_variant_that_fails_on_many_sentences_does_not_flood_the_screen(capsys):
    bank = corpus.pocket()
    crippled = Model2(rare=0, smoothing=0).fit(bank.train[:20])
    assert len(parses(crippled, bank.dev, jobs=1)) == len(bank.dev)
    assert "fragments" not in capsys.readouterr().err
    assert any(crippled.analyse(plain(tree).leaves()).notices for tree in bank.dev)
