import pytest

from headway import HeadwayError, chunking, corpus, scoring
from headway.course import held_out, ladder, running_sentence, trained
from headway.course.materials import learners


@pytest.fixture(autouse=True)
def on_the_pocket_treebank(monkeypatch):
    monkeypatch.setattr(corpus, "conll2000", corpus.pocket_chunks)


@pytest.mark.parametrize("prepared", [False, True])
def test_held_out_answers_come_from_training_on_other_sentences(monkeypatch, prepared):
    real = corpus.pocket_chunks()
    real.is_pocket = False
    monkeypatch.setattr(learners, "SMALL", 50)
    monkeypatch.setattr(learners, "_is_prepared", lambda: prepared)
    monkeypatch.setattr(corpus, "conll2000", lambda: real)
    sentences, tuning = corpus.pocket_chunks().train, held_out("igtree")
    assert tuning.gold == sentences[314:]
    assert tuning.train == sentences[: 314 if tuning.is_full else 50]
    assert tuning.is_full == prepared == ("headway prepare" not in repr(tuning))
    assert tuning.outputs["IGTree"] == chunking.IGTree().fit(tuning.train).predict(tuning.gold)


def test_a_kernel_keeps_its_size_when_prepare_ends_unless_it_asks(monkeypatch, tmp_path):
    monkeypatch.setenv("HEADWAY_CACHE", str(tmp_path))
    real = corpus.pocket_chunks()
    real.is_pocket = False
    monkeypatch.setattr(corpus, "conll2000", lambda: real)
    assert not held_out("baseline").is_full
    monkeypatch.setattr(learners, "is_cached", lambda *_: True)
    assert not held_out("baseline").is_full
    assert held_out("baseline", full=True).is_full
    monkeypatch.setattr(learners, "fit_cached", lambda *_: None)
    learners.full_team()
    assert held_out("baseline").is_full


def test_the_ladder_grows_in_the_order_of_the_lessons():
    steps = ladder("c50")
    assert list(steps.rungs) == ["Baseline", "IGTree", "C50"]
    score = scoring.chunks(steps.tuning.gold, steps.tuning.outputs["C50"])
    assert steps.rungs["C50"].estimate == pytest.approx(score.f)
    assert f"{score.f:.2f}" in steps._repr_svg_() and f"{score.f:.2f}" in repr(steps)


def test_the_team_of_ten_is_tuned_on_the_held_out_answers():
    team, tuning = trained("team of ten"), held_out()
    assert len(team.names) == 10
    assert dict(team.tuning.outputs) == dict(tuning.outputs)


def test_the_baseline_falls_into_each_trap_of_the_running_sentence(conll):
    sentence = running_sentence()
    [said] = chunking.Baseline().fit(conll.train).predict([sentence])
    wrong = {right[0] for right, guess in zip(sentence, said, strict=True) if right != guess}
    assert wrong >= {"remaining", "yesterday", "after"}


def test_an_unknown_learner_lists_the_known():
    for ask in (held_out, ladder):
        with pytest.raises(HeadwayError, match=r"baseline, igtree, .*not 'crf'"):
            ask("crf")
