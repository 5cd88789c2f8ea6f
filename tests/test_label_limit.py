"""Thousands of labels, as from a column of lemmas, are refused before any training."""

import pytest
from model_kinds import KINDS

from headway import Tree, chunking, combining, parsing, tagging
from headway.errors import MAX_LABELS, LimitError


def lemmas(count):
    rows = [(f"word{n}", "NN", f"lemma{n}") for n in range(count)]
    return [rows[start : start + 10] for start in range(0, count, 10)]


CHUNKS = lemmas(4000)
TREES = [Tree("S", [Tree("NP", [Tree(tag, [word])]) for word, _, tag in s]) for s in CHUNKS]
REFUSAL = f"4,000 different .*, such as 'lemma0'.* the limit is {MAX_LABELS}"


@pytest.mark.parametrize("kind", [kind for kind in KINDS if kind != "PCFG"])
def test_every_learner_refuses_them(kind):
    model, data = KINDS[kind](TREES, CHUNKS)
    with pytest.raises(LimitError, match=REFUSAL):
        model.fit(data)


def test_so_do_the_hmm_a_grammars_tagger_and_the_votes():
    phrases = [Tree(lemma, [Tree(tag, [word])]) for s in CHUNKS for word, tag, lemma in s]
    for use in (
        lambda: tagging.HMM().fit(tree.pos() for tree in TREES),
        lambda: parsing.PCFG().fit(TREES),
        lambda: parsing.Model1(rare=0).fit(phrases),
        lambda: combining.Outputs({"one": CHUNKS}),
    ):
        with pytest.raises(LimitError, match=REFUSAL):
            use()


def test_the_limit_itself_is_allowed():
    assert chunking.Baseline().fit(lemmas(MAX_LABELS)).fitted
    with pytest.raises(LimitError):
        chunking.Baseline().fit(lemmas(MAX_LABELS + 1))
