import math

import nltk
import pytest
from pytest import approx

from headway import corpus, load, scoring
from headway.errors import HeadwayError, LimitError
from headway.parsing import PCFG
from headway.parsing.pcfg.splits import SPLITS, split, unsplit
from headway.storage import fit_cached
from headway.trees import Tree, plain
from headway.trees.tree import check_tree, one_line
from headway.words import tokenise

POCKET = corpus.pocket()
SENTENCES = [plain(tree).leaves() for tree in POCKET.dev]
ANNOTATED = {"parent": True, "markov": 1, "splits": "all"}
TINY = [
    Tree.fromstring("(S (NP-SBJ (NNS dogs)) (VP (VBP chase) (NP (NNS cats))) (. .))"),
    Tree.fromstring("(ROOT (S (NP (DT the) (NNS dogs)) (VP (VBP bark) (NP (-NONE- *))) (. .)))"),
]


@pytest.fixture(
    scope="module",
    params=[{}, {"rare": 0}, {"parent": True}, {"markov": 0}, {"markov": 2}, ANNOTATED],
    ids=str,
)
def model(request):
    return PCFG(**request.param).fit(POCKET.train)


def test_counts_worked_by_hand():
    model = PCFG(rare=0).fit(TINY)
    assert repr(model.rules("NP")) == "[NP -> NNS [0.667 = 2/3], NP -> DT NNS [0.333 = 1/3]]"
    assert model.rule("S -> NP VP .").count == 2
    unseen = model.rule("NP -> DT DT")
    assert (unseen.probability, unseen.count, unseen.total) == (0, 0, 3)
    assert math.exp(model.logprob(TINY[1])) == approx(1 / 3 * 2 / 3 * 1 / 2 * 1 / 2)


def test_probabilities_equal_those_that_nltk_induces():
    rules = [rule for tree in POCKET.train for rule in plain(tree).productions()]
    theirs = nltk.induce_pcfg(nltk.Nonterminal("TOP"), rules)
    ours = PCFG(rare=0).fit(POCKET.train).grammar()
    assert set(ours.productions()) == set(theirs.productions())


def test_rare_words_share_one_rule():
    model = PCFG(rare=2).fit(TINY)
    assert [str(rule) for rule in model.rules("NNS")] == ["NNS -> 'dogs'", "NNS -> 'UNKNOWN'"]
    assert model.logprob(Tree.fromstring(str(TINY[0]).replace("cats", "mice"))) == approx(
        model.logprob(TINY[0])
    )


def test_a_counted_grammar_is_proper(model):
    assert model.problems() == []


def test_the_chart_and_the_plain_model_agree(model):
    analyses = [a for a in map(model.analyse, SENTENCES) if not a.notices]
    assert len(analyses) >= 5
    for analysis in analyses:
        assert analysis.events == model.events(analysis.tree)
        assert analysis.chart.best().logprob == approx(analysis.logprob)


def test_no_training_tree_beats_the_parser(model):
    for tree in POCKET.train[:40]:
        assert -math.inf < model.logprob(tree) <= model.analyse(plain(tree).pos()).logprob + 1e-9


def test_the_k_best_differ_once_their_annotation_is_gone(model):
    words = plain(POCKET.train[0]).leaves()
    trees = model.kbest(words, 20)
    assert len({str(tree) for tree, _ in trees}) == len(trees) > 1
    assert [model.logprob(tree) for tree, _ in trees] == approx([score for _, score in trees])


def test_samples_are_plain_trees_of_the_grammar(model):
    labels = {node.label() for tree in POCKET.train for node in plain(tree).subtrees()}
    for tree in map(model.sample, range(20)):
        assert {node.label() for node in tree.subtrees()} <= labels
        assert model.logprob(tree) > -math.inf


@pytest.mark.parametrize(
    "text",
    [
        "The board (all nine of them) said “no” and didn’t explain.",
        "Shares of AT&T rose 1/2 point to $41.",
        "Stop",
        "?!",
        "the <b> tag makes text bold",
        "Zoë flew from São Paulo to 東京.",
        "the the of of , , UNKNOWN",
    ],
)
def test_every_sentence_gets_a_tree(model, text):
    tree = model.analyse(text).tree
    check_tree(tree)
    assert (tree.label(), tree.leaves()) == ("TOP", tokenise(text))
    assert Tree.fromstring(one_line(tree)) == tree
    assert not any(set(node.label()) & set("@^~…") for node in tree.subtrees())


def test_fragments_are_joined_with_a_notice():
    analysis = PCFG(rare=0).fit(TINY).analyse("the dogs the cats")
    expected = "(TOP (NP (DT the) (NNS dogs)) (NP (DT the) (NNS cats)))"
    assert analysis.tree == Tree.fromstring(expected)
    assert "2 fragments" in analysis.notices[0]
    join, *rules = analysis.events
    assert (join.lhs, join.rhs, join.probability) == ("TOP", ("NP", "NP"), 0)
    assert math.prod(rule.probability for rule in rules) == approx(1 / 3 * 2 / 3 * 1 / 3 * 1 / 3)


@pytest.mark.parametrize("sentence", ["the dogs the cats", "dogs", "the dogs " * 70])
def test_a_joined_tree_has_the_probability_that_the_grammar_gives_it(sentence):
    model = PCFG(rare=0).fit(TINY)
    analysis = model.analyse(sentence)
    assert analysis.logprob == model.logprob(analysis.tree) == -math.inf
    assert model.kbest(sentence, 3) == [(analysis.tree, -math.inf)]
    assert model.chart(sentence).count() == 0


def test_a_chart_in_pieces_says_nothing_of_the_whole_but_a_whole_one_can_be_had():
    model = PCFG(rare=0).fit([Tree.fromstring("(S (A a) (S (A a)))")])
    words, cut = ["a"] * 130, model.analyse(["a"] * 130).chart
    item = cut.item("A", 0, 1)
    questions = [cut.inside, cut.count, lambda: cut.outside(item), lambda: cut.posterior(item)]
    for ask in [*questions, lambda: cut.span_posterior(0, 1), lambda: next(cut.trees())]:
        with pytest.raises(LimitError, match="2 pieces"):
            ask()
    whole = model.chart(words)
    assert whole.count() == 1 and whole.inside() == approx(130 * math.log(1 / 2))


def test_without_a_tagger_the_grammar_tags_a_new_word():
    analysis = PCFG(rare=0).fit(TINY).analyse("dogs like cats.")
    assert analysis.tree.pos()[1] == ("like", "VBP")
    assert "'like'" in analysis.notices[0]


def test_given_tags_are_obeyed_even_if_never_seen(model):
    tagged = [("The", "NN"), ("man", "XYZ"), ("saw", "VBD"), ("it", "PRP")]
    analysis = model.analyse(tagged)
    assert analysis.tree.pos() == tagged
    assert sum("XYZ" in message for message in analysis.notices) == 1


def test_a_long_sentence_is_parsed_in_pieces():
    model, words = (
        fit_cached(PCFG(), POCKET.train),
        tokenise("the man saw a dog in the park ,") * 55,
    )
    analysis = model.analyse(words)
    assert analysis.tree.leaves() == words
    assert "pieces" in analysis.notices[-1]
    check_tree(analysis.tree)
    with pytest.raises(LimitError, match="500"):
        model.analyse(words * 2)


def test_threads_give_the_same_trees(model):
    assert model.predict(SENTENCES, jobs=4) == model.predict(SENTENCES)


def test_a_saved_model_is_the_same_model(model, tmp_path):
    model.save(tmp_path / "model")
    loaded = load(tmp_path / "model")
    assert (loaded.settings(), loaded.rules()) == (model.settings(), model.rules())
    assert loaded.predict(SENTENCES[:8]) == model.predict(SENTENCES[:8])


def test_the_rules_survive_as_text(model):
    def sides(grammar):
        return {(rule.lhs, rule.rhs): rule.probability for rule in grammar.rules()}

    copy = PCFG.from_grammar(model.text())
    assert (copy.start, sides(copy)) == ("TOP", sides(model))


def test_markov_order_allows_a_rule_never_seen():
    def phrase(adjectives):
        return Tree.fromstring(f"(NP (DT a) {'(JJ big) ' * adjectives}(NN dog))")

    assert PCFG(rare=0).fit([phrase(2)]).logprob(phrase(4)) == -math.inf
    assert PCFG(rare=0, markov=1).fit([phrase(2)]).logprob(phrase(4)) == approx(math.log(1 / 16))


def test_splits_mark_a_tree_and_come_off_again():
    text = "(VP (VBZ has) (VP (VBN gone) (PP (TO to) (NP (NP (NNP Al) (POS 's)) (NN inn)))))"
    marked = split(Tree.fromstring(text), list(SPLITS))
    assert [node.label() for node in marked.subtrees() if "~" in node.label()] == [
        *("VP~finite", "VBZ~have", "VP~VBN", "TO~PP", "NP~possessive")
    ]
    assert unsplit(marked) == Tree.fromstring(text)


@pytest.mark.parametrize(
    "settings",
    [
        {"markov": -1},
        {"markov": 1.5},
        {"parent": "yes"},
        {"rare": None},
        {"splits": "heads"},
        {"splits": 1},
    ],
)
def test_a_bad_setting_is_refused(settings):
    with pytest.raises(HeadwayError, match=next(iter(settings))[:-1]):
        PCFG(**settings)


@pytest.mark.parametrize("trees", [[], TINY[0], ["(S a)"], [Tree("S", ["a", "b"])], None])
def test_bad_training_data_is_refused(trees):
    with pytest.raises(HeadwayError):
        PCFG(rare=0).fit(trees)


def test_an_untrained_model_says_so():
    with pytest.raises(HeadwayError, match="not trained"):
        PCFG().parse_one("dogs bark")


@pytest.mark.full
@pytest.mark.parametrize(("settings", "floor"), [({}, 67.5), (ANNOTATED, 78)])
def test_accuracy(bank, settings, floor):
    model = fit_cached(PCFG(**settings), bank.train)
    guesses = model.predict([plain(tree).leaves() for tree in bank.test])
    assert scoring.trees(bank.test, guesses).f >= floor
