"""Trees whose tokens differ, as a parser with its own tokeniser writes them."""

import random
import re

import pytest

from headway import HeadwayError, Tree, corpus, scoring
from headway.scoring.alignment import align
from headway.trees import Span, plain
from headway.trees.tree import is_tag

tree = Tree.fromstring
WHOLE = tree("""(TOP (S (NP (DT A) (JJ high-tech) (NN firm))
    (VP (VBD left) (NP (DT the) (NNP U.S.))) (. .)))""")
SPLIT = tree("""(ROOT (S (NP (DT A) (NML (JJ high) (HYPH -) (NN tech)) (NN firm))
    (VP (VBD left) (NP (DT the) (NNP U.S))) (. .)))""")


def counts(gold, guess):
    score = scoring.trees([gold], [guess])
    return score.matched, score.gold, score.guessed


@pytest.mark.parametrize(
    ("gold", "guess", "positions"),
    [
        ("a high-tech firm", "a high - tech firm", [0, 1, 1.5, 1.5, 2, 3]),
        ("a high - tech firm", "a high-tech firm", [0, 1, 4, 5]),
        ("can not pay $ 5", "cannot pay $5", [0, 2, 3, 5]),
        ("ca n't go", "can ’t go", [0, 1.5, 2, 3]),
        ("the U.S. .", "the U.S.", [0, 1, 3]),
        ("the U.S. .", "the U.S .", [0, 1, 2, 3]),
        ("the U.S.", "the U.S. .", [0, 1, 2, 2]),
        ("Acme Inc . ''", "Acme Inc. . ”", [0, 1, 3, 3, 4]),
        ("`` ` Go ' ''", "\" ' Go ’ »", [0, 1, 2, 3, 4, 5]),
        ("`` Cats '' ' cast", "` ` Cats ' ' ' cast", [0, 1, 1, 2, 3, 3, 4, 5]),
        ("-LRB- a -RSB-", "( a ]", [0, 1, 2, 3]),
        ("-LRB- a -RRB-", "-LRB-a - RRB -", [0, 2, 2, 3, 3]),
        (r"3 1\/2 \*", "3\u00a01/2 *", [0, 2, 3]),
        (r"1\/2 1\/2", "1 / 2 ½", [0, 0.5, 0.5, 1, 2]),
        ("so -- no -- 1990-91", "so — no - 1990–91", [0, 1, 2, 3, 4, 5]),
        ("so ... no ...", "so … no . . .", [0, 1, 2, 3, 4, 4, 4]),
    ],
)
def test_positions_worked_by_hand(gold, guess, positions):
    assert align(gold.split(" "), guess.split(" ")) == positions


def test_a_phrase_over_the_pieces_of_a_word_is_not_counted():
    found = scoring.compare(WHOLE, SPLIT)
    assert (found.missing, found.extra, found.ignored) == ([], [], [Span("NML", 1, 4)])
    assert (found.found[0], found.matched[0]) == (("NP", 0, 3), ("NP", 0, 5))
    assert (found.scored, found.mistagged) == ([0, 1, 2, 3, 4, 5], [1])


def test_it_is_counted_if_gold_has_it():
    gold = tree("(VP (VBZ is) (ADJP (JJ well-known)))")
    guess = "(VP (VBZ is) ({} (ADVP (RB well)) (HYPH -) (VBN known)))"
    assert counts(gold, tree(guess.format("ADJP"))) == (2, 2, 2)
    assert counts(gold, tree(guess.format("VP"))) == (1, 2, 1)


def test_a_bracket_that_ends_inside_a_word_is_wrong():
    gold = tree("(NP (ADJP (NNP New) (JJ York-based)) (NNS firms))")
    guess = tree("(NP (ADJP (NNP New) (NNP York)) (HYPH -) (NX (VBN based) (NNS firms)))")
    found = scoring.compare(gold, guess)
    assert found.missing == [("ADJP", 0, 2)]
    assert found.extra == [("ADJP", 0, 2), ("NX", 3, 5)]
    assert found.crossing == [("NX", 3, 5)]


def test_a_gold_bracket_inside_joined_words_is_missed():
    assert scoring.compare(SPLIT, WHOLE).missing == [("NML", 1, 4)]
    gold = tree("(S (NP (PRP It)) (VP (VBZ 's) (ADJP (JJ late))))")
    assert counts(gold, tree("(S (VP (VBZ It's) (ADJP (JJ late))))")) == (2, 4, 3)


def test_a_possessive_is_a_word_however_its_mark_is_written():
    gold = tree("(NP (NP (NNS dogs) (POS ')) (NNS bowls))")
    assert counts(gold, tree("(NP (NP (NNS dogs’)) (NNS bowls))")) == (2, 2, 2)
    assert counts(gold, tree("(NP (NP (NNS dogs)) ('' ’) (NNS bowls))")) == (1, 2, 2)


def test_parsers_with_different_tokens_share_a_bootstrap():
    flat = tree("(S (DT A) (JJ high-tech) (NN firm) (VBD left) (DT the) (NNP U.S.) (. .))")
    own, given = (scoring.trees([WHOLE] * 3, [guess] * 3) for guess in (SPLIT, flat))
    assert scoring.paired_bootstrap(own, given, draws=5).estimate == pytest.approx(100 - 40)
    assert (own.as_dict()["retokenised"], given.retokenised) == (3, 0)
    assert "other tokens" in repr(own) and "other tokens" not in repr(given)


@pytest.mark.parametrize(
    ("guess", "message"),
    [
        ("A high - tech farm left", "word 3 is 'firm' in gold, but 'farm' in the guess"),
        ("A high - rise firm left", "word 2 is 'high-tech' in gold, but 'high - rise' in"),
        ("A high tech firm left", "word 2 is 'high-tech' in gold, but 'high tech' in"),
        ("A high - tech firms left", "word 3 is 'firm' in gold, but 'firms' in"),
        ("A high - tech firm left the US .", "word 6 is 'U.S.' in gold, but 'US' in"),
        ("A high - tech firm left", "gold has 7 words, but the guess ends after word 4"),
        ("A high-tech firm left the U.S. It", "gold has 7 words, but the guess goes on with 'It'"),
    ],
)
def test_another_sentence_is_refused(guess, message):
    guess = Tree("S", [Tree("X", [word]) for word in guess.split()])
    with pytest.raises(HeadwayError, match=f"sentence 2: {message}"):
        scoring.trees([WHOLE, WHOLE], [SPLIT, guess])


@pytest.mark.parametrize("score", [scoring.dependencies, scoring.traces])
def test_dependencies_need_the_same_tokens_in_any_spelling(score):
    with pytest.raises(HeadwayError, match="sentence 1: the guess splits or joins word 2, 'high-"):
        score([WHOLE], [SPLIT])
    with pytest.raises(HeadwayError, match="splits or joins word 2"):
        score([tree("(NP (DT the) (NNP U.S.))")], [tree("(NP (DT the) (NNP U.S.) (. .))")])
    gold = "(SBAR (`` ``) (WHNP-1 (WP who)) (S (NP (-NONE- *T*-1)) (VP (VBD won))))"
    assert score([tree(gold)], [tree(gold.replace("``)", '")'))]).f == 100


def retokenised(node, chance):
    """A copy in which some words are split, and some neighbours in a phrase are joined."""
    children = []
    for child in node:
        if not is_tag(child):
            children.append(retokenised(child, chance))
        elif children and is_tag(children[-1]) and chance.random() < 0.3:
            children[-1] = Tree(child.label(), [children[-1][0] + child[0]])
        elif len(child[0]) > 1 and chance.random() < 0.3:
            cut = chance.randrange(1, len(child[0]))
            children += [Tree(child.label(), [part]) for part in (child[0][:cut], child[0][cut:])]
        else:
            children.append(child.copy())
    return Tree(node.label(), children)


def with_a_moved_bracket(gold):
    """A copy whose first phrase of several words has lost the last, or None if there is none."""
    copy = gold.copy(deep=True)
    for parent in copy.subtrees(lambda node: not is_tag(node)):
        for i, phrase in enumerate(parent):
            if len(phrase) > 1 and all(is_tag(x) and re.match(r"\w", x[0]) for x in phrase):
                parent.insert(i + 1, phrase.pop())
                return copy
    return None


@pytest.mark.parametrize("seed", range(3))
def test_tokens_split_and_joined_at_random_change_no_bracket(seed):
    chance = random.Random(seed)
    gold = [plain(tree) for tree in chance.sample(corpus.pocket().dev, 40)]
    other = [retokenised(tree, chance) for tree in gold]
    score = scoring.trees(gold, other)
    assert (score.f, score.exact_match) == (100, 100) and score.retokenised > 30

    pairs = [(tree, moved) for tree in gold if (moved := with_a_moved_bracket(tree))]
    assert len(pairs) > 20
    for right, moved in pairs:
        found = scoring.compare(right, retokenised(moved, chance))
        assert len(found.missing) == 1
        assert found.missing == scoring.compare(right, moved).missing
        assert len(found.extra + found.ignored) == 1
