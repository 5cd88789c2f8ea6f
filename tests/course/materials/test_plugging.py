"""A student's function in the place of a piece of Collins' models."""

import math

import numpy as np
import pytest

from headway import corpus
from headway.course import plug_in, ten_trees
from headway.errors import HeadwayError
from headway.parsing import PCFG, Model1, Model2, Model3
from headway.storage import fit_cached
from headway.trees import Tree, plain
from headway.trees.heads import HeadRules

TABLE = HeadRules(coordination=False)


def head(parent, children):
    return TABLE.head(Tree(parent, [Tree(label, []) for label in children]))


def distance(before, label, has_verb):
    return False, before[1] or has_verb


def weight(total, diversity):
    return total / (total + 5 * diversity)


def use_up(frame, label):
    label = "NP-C+gap" if label == "TRACE" else label
    bare = label.removesuffix("+gap")
    rest = list(frame)
    for entry in [bare] * bare.endswith("-C") + ["+gap"] * (bare != label):
        if entry not in rest:
            return None
        rest.remove(entry)
    return rest


def unwritten(*arguments):
    raise NotImplementedError


@pytest.fixture(scope="module")
def trees():
    pocket = corpus.pocket().train
    return [*pocket[::4], *ten_trees()]


def results(model, trees):
    analyses = [model.analyse(plain(tree).leaves()) for tree in trees[::8]]
    scores = [model.logprob(form) for tree in trees[::8] for form in (tree, plain(tree))]
    return [(analysis.tree, analysis.logprob) for analysis in analyses], scores


@pytest.mark.parametrize("kind", [Model1, Model2, Model3])
def test_right_functions_give_the_librarys_very_results(kind, trees):
    pieces = {"head": head, "distance": distance, "weight": weight}
    pieces |= {} if kind is Model1 else {"use_up": use_up}
    plugged, own = plug_in(kind(rare=0), **pieces).fit(trees), kind(rare=0).fit(trees)
    assert results(plugged, trees) == results(own, trees)
    for mine, its in zip(*(m.searcher().tables.arrays for m in (plugged, own)), strict=True):
        np.testing.assert_equal(mine, its)


@pytest.mark.parametrize(
    ("pieces", "settings"),
    [
        ({"head": lambda parent, children: 0}, {"head_rules": ""}),
        ({"distance": lambda before, label, has_verb: (False, False)}, {"verb": False}),
        ({"distance": lambda before, *_: (True, False)}, {"adjacency": False, "verb": False}),
        ({"weight": lambda total, diversity: total / (total + diversity)}, {"smoothing": 1}),
    ],
)
def test_another_function_acts_as_the_setting_that_means_the_same(pieces, settings, trees):
    plugged = results(plug_in(Model2(rare=0), **pieces).fit(trees), trees)
    assert plugged == results(Model2(rare=0, **settings).fit(trees), trees)
    assert plugged != results(Model2(rare=0).fit(trees), trees)


def lenient(frame, label):
    rest = use_up(frame, label)
    return frame if rest is None else rest


@pytest.mark.parametrize(
    "pieces",
    [
        {"head": lambda parent, children: len(children) - 1},
        {"distance": lambda before, label, has_verb: (False, before[1] or label == "NP-C")},
        {"weight": lambda total, diversity: 0.5},
        {"use_up": lenient},
    ],
    ids=lambda pieces: next(iter(pieces)),
)
def test_the_compiled_search_scores_as_the_plugged_model_does(pieces):
    sentence = "Last week IBM bought shares of Lotus"
    analysis = plug_in(Model2(rare=0), **pieces).fit(ten_trees()).analyse(sentence)
    assert analysis.chart.logprob == pytest.approx(analysis.logprob)
    assert analysis.logprob != Model2(rare=0).fit(ten_trees()).analyse(sentence).logprob


def test_a_weight_needs_no_retraining_and_leaves_the_original_alone():
    own, tree = Model1(rare=0).fit(ten_trees()), ten_trees()[0]
    before = own.logprob(tree)
    halves = plug_in(own, weight=lambda total, diversity: 0.5)
    for model in (halves, halves.using(beam=10), halves.clone().fit(ten_trees())):
        assert {level.weight for e in model.events(tree) for level in e.estimate.levels} == {0.5}
    assert own.logprob(tree) == before
    with pytest.raises(HeadwayError, match="takes λ from your function"):
        halves.using(smoothing=1)
    with pytest.raises(HeadwayError, match="takes λ from your function"):
        halves.what_if(halves.events(tree)[0], smoothing=1)


def test_a_function_takes_the_place_of_the_setting_that_it_replaces():
    model = plug_in(Model1(smoothing=1, head_rules=""), head=head, weight=weight)
    assert repr(model) == "Model1(head=head, weight=weight)"


def test_other_pieces_need_training_even_if_unwritten():
    own = Model1(rare=0).fit(ten_trees())
    assert not plug_in(own, distance=distance).fitted
    assert not plug_in(own, distance=unwritten).fitted


def test_pieces_can_be_plugged_in_one_after_another():
    model = plug_in(plug_in(Model1(rare=0), head=head), weight=weight)
    assert repr(model) == "Model1(rare=0, head=head, weight=weight)"


def test_an_unwritten_function_leaves_the_librarys_piece_and_says_so(capsys):
    model = plug_in(Model1(rare=0), head=unwritten)
    said = capsys.readouterr().out
    assert said == "Your unwritten is not written yet, so this uses Headway's own.\n"
    assert type(model) is Model1
    assert math.isfinite(plug_in(model.fit(ten_trees()), weight=unwritten).logprob(ten_trees()[0]))


@pytest.mark.parametrize(
    ("pieces", "words"),
    [
        ({"head": lambda p, c: "VP"}, r"head\('S', \['NP', 'VP'\]\) gave 'VP'.* from 0 to 1"),
        ({"head": lambda p, c: 1}, r"gave 1, .* from 0 to 0"),
        ({"head": lambda p, c: c.index("VP")}, "stopped with ValueError"),
        ({"head": lambda p, c: 1 if p == "S" else unwritten()}, "with NotImplementedError"),
        ({"head": 0}, "the function itself"),
        ({"distance": lambda *_: None}, "gave None, but a distance is a pair"),
        ({"distance": lambda: None}, "stopped with TypeError"),
        ({"weight": lambda total, diversity: total}, "gave 2, but λ is a number from 0 to 1"),
        ({"weight": lambda *_: math.nan}, "gave nan"),
        ({"use_up": lambda frame, label: (*frame, label)}, "entries that are left"),
        ({"use_up": lambda frame, label: frame}, r"leaves \('NP-C',\) over in S → NP NP-C VP"),
        ({"use_up": lambda frame, label: None}, "refuses NP-C with the frame"),
    ],
)
def test_a_faulty_function_is_named_with_its_input(pieces, words):
    with pytest.raises(HeadwayError, match=words):
        plug_in(Model2(rare=0), **pieces).fit(ten_trees())


@pytest.mark.parametrize(
    ("model", "words"),
    [(PCFG(), "takes a Model1"), (Model2, "takes a Model1"), (Model1(), "no frames")],
)
def test_a_model_without_the_piece_is_refused(model, words):
    with pytest.raises(HeadwayError, match=words):
        plug_in(model, use_up=use_up)


def test_a_plugged_model_is_neither_cached_nor_saved(tmp_path, monkeypatch):
    monkeypatch.setenv("HEADWAY_CACHE", str(tmp_path))
    own = fit_cached(Model1(rare=0), ten_trees())
    files = set(tmp_path.rglob("*"))
    model = fit_cached(plug_in(Model1(rare=0), head=lambda parent, children: 0), ten_trees())
    assert model.logprob(ten_trees()[0]) != own.logprob(ten_trees()[0])
    with pytest.raises(HeadwayError, match="cannot be saved"):
        model.save(tmp_path / "mine.headway")
    assert set(tmp_path.rglob("*")) == files
