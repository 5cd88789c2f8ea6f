"""The compiled search, held to the plain model and to enumeration."""

import math
from itertools import combinations

import numpy as np
import pytest
import tiny_treebank
from parsing.collins.enumeration import EXACT, derivations

from headway.parsing import Model2, Model3
from headway.parsing.collins.search import coarse_kernel, shortcuts
from headway.parsing.collins.search.chart import LexicalisedChart
from headway.parsing.collins.search.keys import ENTRY
from headway.parsing.collins.search.shortcuts import Token
from headway.parsing.collins.training.rules import rule_of
from headway.storage import fit_cached
from headway.trees import plain


@pytest.mark.parametrize(
    "sentence",
    ["IBM bought Lotus", "stores IBM sold", "stores that fell", "rose and fell", "Lotus IBM"],
)
def test_with_no_pruning_the_search_equals_enumeration(kind, sentence):
    model = kind(rare=0, smoothing=1, **EXACT).fit(tiny_treebank.trees())
    analysis = model.analyse(sentence.split())
    rivals = derivations(model, sentence.split(), least=analysis.logprob - 1)
    assert max(score for score, _ in rivals) == pytest.approx(analysis.chart.logprob, abs=1e-9)


@pytest.mark.full
@pytest.mark.parametrize("sentence", ["Today , prices rose", "stores that IBM bought"])
def test_the_search_equals_enumeration_on_four_words(kind, sentence):
    test_with_no_pruning_the_search_equals_enumeration(kind, sentence)


def assert_chart_agrees(model, trees, least=1):
    """A tree of fragments has no score in the chart, so at `least` this share must be whole."""
    analyses = [model.analyse(plain(tree).leaves()) for tree in trees]
    assert [a.tree.leaves() for a in analyses] == [plain(tree).leaves() for tree in trees]
    whole = [analysis for analysis in analyses if not analysis.notices]
    assert len(whole) >= least * len(trees)
    assert [a.chart.logprob for a in whole] == pytest.approx([a.logprob for a in whole], abs=1e-8)


def test_the_charts_score_is_the_plain_models(model, pocket):
    assert_chart_agrees(model, pocket.dev)


@pytest.mark.parametrize(
    "settings",
    [
        {"adjacency": False, "verb": False},
        {"frames": False},
        {"base_nps": False, "subjectless": False},
        {"coordination": False, "punctuation": "kept"},
        {"punctuation": "dropped", "bilexical": False},
        {"branching": "binary", "smoothing": 2},
        {"branching": "adjoined", "seen": "tags"},
        {"seen": None, "tagger": False},
        {"seen_rules": True, "mask": None},
        {"rare": 0, "smoothing": 0},
    ],
    ids=str,
)
def test_the_search_follows_every_setting(settings, pocket):
    train = pocket.train
    model = fit_cached(Model3(**settings), train)
    gapped = [tree for tree in train if "WHNP" in str(tree)]
    assert_chart_agrees(
        model, [*pocket.dev[:8], *gapped[:6]], least=0.4 if "rare" in settings else 0.9
    )
    assert sum(not model.analyse(plain(tree).pos()).notices for tree in gapped[:6]) >= 5


def test_with_a_wide_beam_no_gold_tree_outscores_the_search(model, pocket):
    wide = model.using(beam=1e9, mask=None, comma_rule=False, seen=None)
    short = [tree for tree in pocket.dev if len(plain(tree).leaves()) <= 8]
    assert len(short) >= 5
    for tree in short:
        assert wide.analyse(plain(tree).pos()).logprob >= wide.logprob(tree) - 1e-9


def test_held_to_seen_rules_the_search_uses_no_others(model2, pocket):
    def unseen(model):
        analyses = [model.analyse(plain(tree).leaves()) for tree in pocket.dev + pocket.test]
        phrases = {event.phrase for a in analyses if not a.notices for event in a.events[2:]}
        return set(map(rule_of, phrases)) - set(model.rules())

    assert unseen(model2)
    assert not unseen(model2.using(seen_rules=True))


def test_the_comma_rule_makes_a_phrase_with_a_comma_end_at_one(model2):
    def breaches(model):
        chart = model.analyse("Prices , the company said rose sharply in March .").chart
        items = [item for end in range(3, len(chart.words)) for item in chart.cell(0, end)]
        return [item for item in items if item.finished and not item.label.startswith("NPB")]

    loose = model2.using(mask=None, beam=1e8, comma_rule=False)
    assert breaches(loose)
    assert not breaches(loose.using(comma_rule=True))


def test_a_narrower_beam_keeps_fewer_items_and_shows_what_it_pruned(model2):
    def items(beam):
        chart = model2.using(beam=beam, mask=None).analyse("The man saw a dog in the park.").chart
        spans = combinations(range(len(chart.words) + 1), 2)
        return [item for span in spans for item in chart.cell(*span)]

    narrow, wide = items(300), items(1e6)
    assert sum(item.kept for item in narrow) < sum(item.kept for item in wide) / 2
    assert any(not item.kept for item in narrow)


def test_each_item_opens_into_its_children_and_its_subtree(model3):
    analysis = model3.analyse("The house that the man bought fell.")
    chart, waiting, leaves = analysis.chart, [analysis.chart.best()], 0
    assert chart.subtree(chart.best()).label() == "S(fell,VBD)"
    for item in waiting:
        assert item.kept and item in chart.cell(item.start, item.end)
        words = [word for word in chart.subtree(item).leaves() if word != "*T*"]
        assert words == chart.words[item.start : item.end]
        children = chart.children(item)
        leaves += not children
        if children:
            assert (children[0].start, children[-1].end) == (item.start, item.end)
            assert item.logprob <= sum(child.logprob for child in children)
        waiting += children
    assert leaves == len(chart.words)


def test_the_masks_posteriors_are_expected_counts(model2):
    searcher = model2.searcher()
    tagged = [("the", "DT"), ("man", "NN"), ("saw", "VBD"), ("a", "DT"), ("dog", "NN")]
    tokens = [Token(w, t, i, searcher.tag_shares[t], False) for i, (w, t) in enumerate(tagged)]
    found = searcher.posteriors(tokens, len(tagged))
    number = searcher.tables.categories.index
    assert found[0, 2, number("NPB"), 2] > 0.9 and found[2, 5, number("VP"), 2] > 0.9
    assert found[1, 4, :, 2].sum() < 0.01
    # Each phrase is opened over its head child, and then once more for each modifier.
    phrases, joins = found[..., 2].sum(), len(tagged) - 1
    assert found[..., :2].sum() == pytest.approx(2 * phrases + joins, rel=1e-4)


@pytest.mark.parametrize("text", ["the man saw a dog", "I saw a man" + " in the park" * 32])
def test_the_masks_posteriors_hold_at_any_scale(model2, text):
    """Every tree has one tag for each word, so a factor on every word changes no posterior."""
    search, lattice = model2.searcher(), model2.read(text).lattice()
    words = np.zeros((len(lattice.words), len(search.grammar.root)))
    for position, tags in enumerate(lattice.tags):
        words[position, search.columns[tags[0]]] = 1
    small, large = (coarse_kernel.posteriors(search.grammar, words * x) for x in (1, 1000))
    assert np.allclose(small, large, rtol=1e-3, atol=1e-12)
    phrases, joins = small[..., 2].sum(), len(words) - 1
    assert small[..., :2].sum() == pytest.approx(2 * phrases + joins, rel=1e-4)


def test_what_the_search_remembers_does_not_change_its_chart(model, pocket, monkeypatch):
    def items(tree):
        chart = model.using(mask=None, tag_weight=1).analyse(plain(tree).leaves()).chart
        return chart._items[["inside", "back", "modifier", "kept"]].tolist()

    usual, workspace = list(map(items, pocket.dev[:10])), LexicalisedChart._workspace

    def forgetful(*given):
        return workspace(*given)._replace(memory=np.zeros(1, ENTRY))

    monkeypatch.setattr(LexicalisedChart, "_workspace", forgetful)
    assert list(map(items, pocket.dev[:10])) == usual


def test_a_search_that_finds_nothing_joins_fragments():
    model = Model2(rare=0).fit(tiny_treebank.trees())
    analysis = model.analyse("IBM bought Lotus the the")
    assert analysis.tree[0].label() == "FRAG" and analysis.tree[0][0].label() == "S"
    assert analysis.notices == [
        "No tree covers the whole sentence, so this is 3 fragments, joined."
    ]
    assert analysis.logprob == -math.inf


def test_a_search_that_fails_widens(model2):
    analysis = model2.using(mask=0.9, beam=1).analyse("The man saw a dog in the park.")
    assert not analysis.notices and analysis.chart.beam > 1


def test_a_search_that_is_too_much_work_is_done_in_pieces(model2, monkeypatch):
    words = ("I saw a man" + " in the park" * 8).split()
    assert not model2.analyse(words).notices
    monkeypatch.setattr(shortcuts, "WORK", 2000)
    analysis = model2.analyse(words)
    assert analysis.tree.leaves() == words and "pieces" in analysis.notices[0]
