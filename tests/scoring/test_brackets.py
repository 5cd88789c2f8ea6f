import json

import nltk
import pytest

from headway import HeadwayError, corpus, scoring
from headway.trees import Span, plain

tree = nltk.Tree.fromstring
GOLD = tree("""(TOP (S (NP-SBJ (PRP She)) (, ,) (VP (VBD gave) (PRT (RP up)) (NP (-NONE- *))
    (NP (NP (DT the) (NN job)) (PP (IN in) (NP (NNP Rome))))) (. .)))""")
GUESS = tree("""(ROOT (S (NP (PRP She) (NN ,)) (VP (VBD gave) (ADVP (RB up)) (DT the)
    (NP (NN job) (PP (IN in) (NP (NP (NNP Rome)))))) (X (. .))))""")


def test_a_sentence_worked_by_hand():
    score = scoring.trees([GOLD], [GUESS])
    assert (score.matched, score.gold, score.guessed) == (6, 8, 8)
    assert (score.f, score.crossing, score.exact_match) == (75, 1, 0)
    assert score.tagging_accuracy == pytest.approx(600 / 7)
    assert score.by_label["NP"] == scoring.Counts(2, 4, 4)
    assert score.by_label["ADVP"] == scoring.Counts(1, 1, 1)


def test_a_comparison_keeps_the_sentences_own_positions():
    found = scoring.compare(GOLD, GUESS)
    assert found.missing == [Span("NP", 4, 6), Span("NP", 4, 8)]
    assert found.extra == [Span("NP", 7, 8), Span("NP", 5, 8)]
    assert found.crossing == [Span("NP", 5, 8)]
    pairs = list(zip(found.found, found.matched, strict=True))
    assert pairs[:2] == [(("NP", 0, 1), ("NP", 0, 2)), (("PRT", 3, 4), ("ADVP", 3, 4))]
    assert found.mistagged == [3]


def test_every_count_is_evalbs(bank, reference):
    score = scoring.trees(bank.dev, corpus.read_trees(reference / "dev.bikel.mrg"))
    rows = [line.split() for line in (reference / "dev.bikel.evalb.txt").read_text().splitlines()]
    theirs = [tuple(map(int, row[5:11])) for row in rows if len(row) == 12 and row[0].isdigit()]
    ours = [(s.matched, s.gold, s.guessed, s.crossing, s.words, s.tags) for s in score.sentences]
    assert ours == theirs
    summary = [score.f, score.exact_match, score.crossing, score.no_crossing]
    assert summary == pytest.approx([85.06, 26.95, 1.32, 52.60], abs=0.005)


def test_function_tags_and_traces_make_no_difference():
    gold = corpus.pocket().dev
    assert scoring.trees(gold, [plain(tree)[0] for tree in gold]).exact_match == 100


@pytest.mark.parametrize("failure", [None, tree("(())"), tree("(TOP)")])
def test_a_failed_parse_counts(failure):
    score = scoring.trees([GOLD, GOLD], [GOLD, failure])
    assert (score.failed, score.precision, score.recall) == (1, 100, 50)
    assert (score.exact_match, score.no_crossing, score.tagging_accuracy) == (50, 50, 50)


def test_spellings_of_one_word_agree():
    gold = tree(r"(NP (CD 1\/2) (-RRB- -RRB-) (POS 's))")
    guess = nltk.Tree("NP", [nltk.Tree("X", [word]) for word in ("1/2", ")", "’s")])
    assert scoring.trees([gold], [guess]).f == 100


@pytest.mark.parametrize(
    ("gold", "guess", "message"),
    [
        ([GOLD] * 2, [GOLD], "sentence 2 has no partner: gold has 2 sentences and the guess has 1"),
        ([GOLD] * 2, [GOLD, tree("(X He)")], "sentence 2: word 1 is 'She' in gold, but 'He'"),
        ([tree("(X a)"), GOLD], [GOLD], r"sentence 1: word 1 .*\(gold has 2 sentences"),
        ([GOLD], [tree("(X She)")], "sentence 1: gold has 9 words, but the guess ends after"),
        ([tree("(())")], [GOLD], "gold tree has no words"),
        ([GOLD], ["(X She)"], "sentence 1: expected a tree"),
        (GOLD, GUESS, "must be a list of sentences"),
        ([], [], "no sentences"),
    ],
)
def test_what_cannot_be_scored(gold, guess, message):
    with pytest.raises(HeadwayError, match=message):
        scoring.trees(gold, guess)


def test_it_shows_itself():
    score = scoring.trees([GOLD], [GUESS])
    assert "75.00" in repr(score) and "75.00" in score._repr_html_()
    assert score.label_table().rows[1] == ["NP", "50.00", "50.00", "50.00", 2, 4, 4]
    report = json.loads(json.dumps(score.as_dict()))
    assert (report["f"], report["failed"], report["by_label"]["PP"]["recall"]) == (75, 0, 100)


@pytest.mark.parametrize(
    ("gold", "guess", "counts"),
    [
        ("(S (NP Prices) (VP fell))", "(S (NP (NNS Prices)) (VP (VBD fell)))", (3, 3, 3)),
        ("(S (NP We) (VP left))", "(S (VP We) (NP left))", (1, 3, 3)),
        ("(S (NP-SBJ We) (VP (VBD left)))", "(S (NP (PRP We)) (VP left))", (3, 3, 3)),
        (
            "(S (NP the dog) (VP ran) .)",
            "(S (NP (DT the) (NN dog)) (VP (VBD ran) (. .)))",
            (3, 3, 3),
        ),
        ("(T (AÖ Kedi) (EÖ aldı))", "(T (AÖ (AD Kedi)) (EÖ (EYLEM aldı)))", (3, 3, 3)),
        ("(S (NP (PP We)) (VP (VVD left)))", "(S (NP (NP We)) (VP (VVD left)))", (3, 3, 3)),
        ("(S (NP (PRP We)) (VP (VBD left)))", "(S (NP (X We)) (VP (X left)))", (3, 3, 3)),
    ],
)
def test_a_phrase_over_one_word_is_told_from_a_tag(gold, guess, counts):
    gold, guess = nltk.Tree.fromstring(gold), nltk.Tree.fromstring(guess)
    score = scoring.trees([gold], [guess])
    assert (score.matched, score.gold, score.guessed) == counts
    assert len(scoring.compare(guess, gold).matched) == counts[0]


def test_trees_that_agree_in_having_no_brackets_score_100():
    word, phrase = map(nltk.Tree.fromstring, ["(TOP (VB Go))", "(TOP (VP (VB Go)))"])
    same = scoring.trees([word], [word])
    assert [same.precision, same.recall, same.f, same.sentences[0].f] == [100] * 4
    assert scoring.bootstrap(same, draws=5).estimate == 100
    assert [scoring.trees([word], [other]).f for other in (phrase, None)] == [0, 0]
