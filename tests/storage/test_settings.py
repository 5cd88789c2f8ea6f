"""A setting that is assigned is used, or the assignment is refused."""

import pytest

from headway import HeadwayError, chunking, combining, corpus, parsing, tagging
from headway.best import BestChunker, BestParser
from headway.best.chunking.member import RichMaxEnt
from headway.course import plug_in
from headway.storage import fit_cached
from headway.trees import plain

TREES, CHUNKS = corpus.pocket().train[:25], corpus.pocket_chunks().train[:25]
TAGGED = [plain(tree).pos() for tree in TREES]
TEXT = "The man saw the cake with a fork."

CASES = [
    (lambda: parsing.Model1(rare=0), "base_nps", False, TREES),
    (lambda: parsing.Model2(rare=0), "head_rules", "S left NP", TREES),
    (lambda: parsing.Model3(rare=0), "punctuation", "dropped", TREES),
    (lambda: BestParser(rare=1), "subjectless", False, TREES[:6]),
    (lambda: parsing.PCFG(rare=0), "splits", "all", TREES),
    (tagging.Tagger, "l2", 5, TAGGED),
    (chunking.Baseline, "scheme", "ioe2", CHUNKS),
    (chunking.IGTree, "window", 1, CHUNKS),
    (chunking.IB1IG, "k", 1, CHUNKS),
    (chunking.FST, "alphas", 2, CHUNKS),
    (chunking.MaxEnt, "variance", 0.1, CHUNKS),
    (lambda: chunking.NestedNP(chunking.Baseline()), "learner", chunking.IGTree(), TREES),
    (lambda: combining.Ensemble([chunking.Baseline()]), "members", [chunking.IGTree()], CHUNKS),
    (lambda: combining.Ensemble([chunking.Baseline()]), "combiner", combining.TagPair(), CHUNKS),
    (BestChunker, "seed", 3, CHUNKS[:4]),
]


def saved(model, path):
    model.save(path)
    return path.read_bytes()


@pytest.mark.parametrize(("make", "name", "value", "data"), CASES, ids=[c[1] for c in CASES])
def test_it_is_used_before_training_and_refused_after(make, name, value, data, tmp_path):
    model, before = make(), getattr(make(), name)
    setattr(model, name, value)
    model = fit_cached(model, data)
    expected = saved(make().clone(**{name: value}).fit(data), tmp_path / "expected")
    assert saved(model, tmp_path / "got") == expected
    with pytest.raises(HeadwayError, match=f"trained already, so to change {name}, train a new"):
        setattr(model, name, before)
    assert saved(model, tmp_path / "got") == expected


def test_so_is_the_hmms_smoothing():
    hmm = tagging.HMM()
    hmm.smoothing = 2
    assert hmm.fit(TAGGED).transitions == tagging.HMM(smoothing=2).fit(TAGGED).transitions
    with pytest.raises(HeadwayError, match="to change smoothing, train a new one"):
        hmm.smoothing = 1


def test_an_assigned_value_is_checked():
    model = chunking.IB1IG()
    with pytest.raises(HeadwayError, match="k must be a whole number"):
        model.k = "three"
    assert model.k == 3


@pytest.mark.parametrize(("name", "value"), [("smoothing", 0.5), ("bilexical", False), ("beam", 2)])
def test_what_using_takes_can_be_assigned_after_training(name, value):
    model = parsing.Model2(rare=0).fit(TREES)
    before, expected = model.analyse(TEXT), model.using(**{name: value}).analyse(TEXT)
    setattr(model, name, value)
    got = model.analyse(TEXT)
    assert (got.logprob, got.chart.beam) == (expected.logprob, expected.chart.beam)
    assert (got.logprob, got.chart.beam) != (before.logprob, before.chart.beam)


def test_a_plugged_model_keeps_its_piece():
    model = plug_in(parsing.Model1(rare=0), head=lambda parent, children: 0)
    model.base_nps = False
    assert {phrase.head for phrase in model.prepare(TREES[0]).phrases()} == {0}
    assert "NPB" not in str(model.prepare(TREES[0]).tree())


@pytest.mark.parametrize(("model", "name"), [(BestChunker(), "folds"), (RichMaxEnt(), "cutoff")])
def test_what_a_class_has_settled_cannot_be_changed(model, name):
    with pytest.raises(HeadwayError, match=f"{name} is not a setting of"):
        setattr(model, name, 2)


def test_a_trained_teams_members_cannot_be_changed_but_the_callers_can():
    own = chunking.IGTree()
    team = combining.Ensemble([own], combining.TagPair()).fit(CHUNKS)
    combining.tuning_data([own], CHUNKS[:10])
    chunking.NestedNP(own).fit(TREES)
    own.window = 1
    with pytest.raises(HeadwayError, match="train the model that holds this IGTree anew"):
        team.members[0].window = 1
    assert own.window == 1 != team.members[0].window


def test_a_students_class_may_set_its_own_attributes_and_ours():
    class Mine(parsing.Model1):
        def __init__(self, size=1):
            super().__init__(rare=0)
            self.size, self.base_nps = size, False

    model = Mine().fit(TREES)
    model.size = 2
    assert model.size == 2 and "NPB" not in str(model.prepare(TREES[0]).tree())
