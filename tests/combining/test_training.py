"""Tuning data: that it is honest, cached, and the same on any number of cores."""

import pytest

from headway import HeadwayError, corpus, load, scoring
from headway.chunking import Baseline, IGTree, MaxEnt
from headway.combining import (
    BestMethod,
    Diagnostics,
    Ensemble,
    Majority,
    TagPair,
    TotPrecision,
    predict_cached,
    ten_learners,
    tuning_data,
)
from headway.storage import fit_cached

POCKET = corpus.pocket_chunks()
NUMBERED = [[(f"w{i}", "T", "B-GOLD")] for i in range(23)]


class Witness:
    """Says of each word whether it was in its training data, and how much of that there was."""

    def fit(self, sentences):
        self.seen = {sentence[0][0] for sentence in sentences}

    def predict(self, sentences):
        return [["B-SEEN" if s[0][0] in self.seen else f"B-{len(self.seen)}"] for s in sentences]


@pytest.fixture
def fits(tmp_path, monkeypatch):
    """An empty cache, and the size of the data at each training of a baseline."""
    monkeypatch.setenv("HEADWAY_CACHE", str(tmp_path / "cache"))
    sizes, fit = [], Baseline.fit
    monkeypatch.setattr(Baseline, "fit", lambda m, data: sizes.append(len(data)) or fit(m, data))
    return sizes


@pytest.mark.parametrize(
    ("split", "expected"),
    [
        ({}, ["B-20"] * 3),
        ({"held_out": 0.5}, ["B-11"] * 12),
        ({"folds": 3}, ["B-16"] * 7 + ["B-15"] * 16),
        ({"folds": 23}, ["B-22"] * 23),
    ],
)
def test_no_member_is_judged_on_its_own_training_data(split, expected):
    team = Ensemble([Witness()], TotPrecision(), **split).fit(NUMBERED)
    outputs, gold = team.tuning
    assert [sentence.chunk_tags[0] for sentence in outputs["Witness"]] == expected
    assert gold == NUMBERED[-len(expected) :]
    [vote] = team.explain(NUMBERED[0], 0).polls[0].votes
    assert vote.choice == "B-SEEN"  # the final member learned from everything, and would have told
    assert vote.source == f"accuracy: right on 0 of {len(expected)} tuning words"


def test_a_cached_learner_is_not_judged_on_its_own_training_data_either(fits):
    data = [[("w", f"T{i}", f"B-{i}")] for i in range(10)]  # only memory can get these right
    assert fit_cached(Baseline(), data).predict(data) == data
    outputs, gold = tuning_data([Baseline()], data, folds=5)
    assert scoring.chunks(gold, outputs["Baseline"]).matched == 0


def test_a_learner_is_never_trained_twice_on_the_same_data(fits):
    fit_cached(Baseline(), POCKET.train), fit_cached(Baseline(), POCKET.held_in)
    team = Ensemble({"plain": Baseline()}, TagPair()).fit(POCKET.train)
    assert team.tuning.gold == POCKET.held_out
    outputs = predict_cached([Baseline()], POCKET.train, POCKET.test)
    assert outputs["Baseline"] == team.outputs(POCKET.test)["plain"]
    assert fits == [len(POCKET.train), len(POCKET.held_in)]


def test_an_interrupted_run_resumes(fits, monkeypatch):
    predict, calls = Baseline.predict, []

    def interrupted(model, sentences):
        calls.append(len(sentences))
        if len(calls) == 3:
            raise KeyboardInterrupt
        return predict(model, sentences)

    monkeypatch.setattr(Baseline, "predict", interrupted)
    team = Ensemble([Baseline()], TagPair(), folds=4)
    with pytest.raises(KeyboardInterrupt):
        team.fit(POCKET.train[:40])
    assert (team.fitted, len(fits)) == (False, 3)
    team.fit(POCKET.train[:40])
    assert (fits, len(calls)) == ([30, 30, 30, 30, 40], 5)  # only the third fold is asked twice


def test_two_cores_give_the_same_file_as_one(tmp_path, monkeypatch):
    from joblib.externals.loky import get_reusable_executor

    for jobs in 1, 2:
        monkeypatch.setenv("HEADWAY_CACHE", str(tmp_path / f"cache {jobs}"))
        team = Ensemble([IGTree(), Baseline()], TagPair(), folds=3).fit(POCKET.train, jobs=jobs)
        team.save(tmp_path / f"{jobs}")
    outputs, _ = tuning_data([Witness(), Baseline()] * 2, NUMBERED, jobs=2)
    get_reusable_executor().shutdown()
    assert (tmp_path / "1").read_bytes() == (tmp_path / "2").read_bytes()
    assert [said[0][0][2] for said in outputs.values()] == ["B-20", "B-GOLD"] * 2


def test_a_saved_team_can_try_another_method_with_no_training(fits, tmp_path):
    method = TagPair()
    team = Ensemble([IGTree(), Baseline()], method).fit(POCKET.train)
    team.save(tmp_path / "team", examples=True)
    loaded, trained = load(tmp_path / "team"), list(fits)
    assert not method.fitted
    assert loaded.tuning == team.tuning
    assert loaded.explain(POCKET.test[0], 1) == team.explain(POCKET.test[0], 1)
    expected = TotPrecision().fit(*team.tuning).combine(team.outputs(POCKET.test))
    assert loaded.using(TotPrecision()).predict(POCKET.test) == expected
    assert "on tuning data" in loaded.using(BestMethod(methods=[Majority()])).describe()
    assert fits == trained


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda: Ensemble([Witness()], held_out=1), "held_out is a share"),
        (lambda: Ensemble([Witness()], folds=1), "folds must be"),
        (lambda: Ensemble([Witness()]).fit(NUMBERED, jobs=0), "jobs must be"),
        (lambda: Ensemble([Witness()], TagPair()).fit(NUMBERED[:1]), "at least 2 training"),
        (lambda: tuning_data([Witness()], NUMBERED, folds=24), "at least 24 training"),
        (lambda: Ensemble([Witness()]).fit(NUMBERED).using(TagPair()), "needs tuning data"),
    ],
)
def test_mistakes_are_named(mistake, message):
    with pytest.raises(HeadwayError, match=message):
        mistake()


def test_the_ten_are_ten():
    assert len({type(learner) for learner in ten_learners()} - {Baseline}) == 10
    assert type(ten_learners()[0]) is MaxEnt


@pytest.mark.full
def test_the_ensemble_meets_its_floor_on_conll(conll):
    team = Ensemble(ten_learners(), BestMethod()).fit(conll.train, jobs=2)
    outputs = team.outputs(conll.test)
    f = scoring.chunks(conll.test, team.combiner.combine(outputs)).f
    gain = Diagnostics(outputs, conll.test).gain(team.combiner)
    print(f"{team.combiner.chosen!r}: F {f:.2f}, over its best member {gain}")
    assert f >= 93.48
    assert gain.high >= 0  # not significantly worse
