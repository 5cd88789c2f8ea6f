"""The head and phrase advisers, and what they notice."""

import numpy as np
import pytest
import tiny_treebank

from headway import corpus
from headway.best.parsing import advisers
from headway.best.parsing.advisers import HeadAdviser, PhraseAdviser
from headway.best.parsing.pairs import Pairs, Templates
from headway.parsing import Model2

TEXT = "Prices/NNS rose/VBD ,/, and/CC may/MD fall/VB in/IN May/NNP"
TAGGED = [tuple(token.rsplit("/", 1)) for token in TEXT.split()]
KINDS = [HeadAdviser, PhraseAdviser]


@pytest.mark.parametrize(
    ("i", "j", "feature"),
    [
        (0, 1, "word(i)=prices stem(i)=pric tag(j)=VBD tag(i-2)=<s> side=right distance=1 right"),
        (7, 0, "tag(i+1)=</s> cue(i-1)=in cue(j)=NNS class(i)=NN distance=6-8 left"),
        (6, 1, "verbs=2+ finite-verbs=1 commas=1 conjunctions=1 nouns=0 rivals=2+"),
        (6, 4, "verbs=1 finite-verbs=0 rivals=1 class(j)=VB"),
        (5, 5, "side=same verbs=0 rivals=0"),
        (4, 5, "verbs=0 rivals=0"),
    ],
)
def test_features_worked_by_hand(i, j, feature):
    template = " ".join(part.split("=")[0] for part in feature.split() if "=" in part)
    assert Pairs(TAGGED).features(Templates([template]), i, j) == [feature]


@pytest.mark.parametrize("kind", KINDS)
def test_two_features_share_a_key_just_when_they_read_the_same(kind):
    named = set()
    for tagged in (TAGGED, TAGGED[::-1], TAGGED[2:]):
        pairs, places = Pairs(tagged), kind().candidates(len(tagged))
        for i, j, keys in zip(*places, pairs.keys(kind.templates, *places).T, strict=True):
            named.update(zip(pairs.features(kind.templates, i, j), keys.tolist(), strict=True))
    assert len(named) == len(dict(named)) == len({key for _, key in named})


def test_the_true_pairs_of_a_tree():
    root = Model2().prepare(tiny_treebank.trees()[0])  # Last week IBM bought Lotus
    assert HeadAdviser().true_pairs(root) == [(0, 1), (1, 3), (2, 3), (3, 3), (4, 3)]
    assert PhraseAdviser().true_pairs(root) == [(0, 1), (0, 4), (2, 2), (3, 4), (4, 4)]


@pytest.mark.parametrize("kind", KINDS)
def test_an_adviser_learns_what_holds_in_new_sentences(kind):
    train, dev = (
        [*map(Model2().prepare, trees)] for trees in (corpus.pocket().train, corpus.pocket().dev)
    )
    adviser, found, guessed, true = kind().fit(train[:80]), 0, 0, 0
    for root in dev:
        chances = adviser.probabilities(adviser.scores(Pairs(root.tree().pos())))
        guess, truth = set(map(tuple, np.argwhere(chances > 0.5))), set(adviser.true_pairs(root))
        found, guessed, true = found + len(guess & truth), guessed + len(guess), true + len(truth)
    assert 2 * found / (guessed + true) > 0.7


@pytest.mark.parametrize("kind", KINDS)
def test_a_pairs_weights_add_up_to_its_score_in_blocks_of_any_size(kind, monkeypatch):
    adviser, pairs = kind().fit([*map(Model2().prepare, tiny_treebank.trees())]), Pairs(TAGGED)
    monkeypatch.setattr(advisers, "BLOCK", 7)
    scores = adviser.scores(pairs)
    assert scores.any()
    for i, j in zip(*adviser.candidates(len(TAGGED)), strict=True):
        assert sum(adviser.weights(pairs, i, j).values()) == pytest.approx(scores[i, j])
