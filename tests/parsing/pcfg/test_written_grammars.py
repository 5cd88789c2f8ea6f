import math
from collections import Counter

import nltk
import pytest
from parsing.pcfg.grammars import SENTENCE, STARS
from pytest import approx

from headway import load
from headway.errors import HeadwayError, LimitError
from headway.parsing import PCFG
from headway.trees import Tree

AWKWARD = r"""
# a comment
%start Phrase
PRP$ -> 'her' [1e-05] | "o'clock" [1/2]   # another
     | 'it''s"' [0.49999]
Phrase→PRP$ '(' -LRB- ADVP\|PRT # '' [1.0]
-LRB- -> '1\/2' [1]
ADVP\|PRT -> \
   '|' [1]
# -> '#' [1]
'' -> "''" [1]
"""


def test_events_are_the_rules_of_the_tree():
    analysis = PCFG.from_grammar(STARS).analyse(SENTENCE)
    assert [str(rule) for rule in analysis.events[:3]] == [
        "S -> NP VP",
        "NP -> 'we'",
        "VP -> VP PP",
    ]
    assert analysis.events == analysis.parser.events(analysis.tree)
    assert math.exp(analysis.logprob) == approx(0.00378)


def test_an_awkward_grammar_survives_text_and_a_file(tmp_path):
    model = PCFG.from_grammar(AWKWARD)
    model.save(tmp_path / "model")
    words = ["her", "(", "1\\/2", "|", "#", "''"]
    for copy in [model, PCFG.from_grammar(model.text()), load(tmp_path / "model")]:
        assert (copy.start, set(copy.rules()), copy.problems()) == ("Phrase", {*model.rules()}, [])
        assert copy.analyse(words).logprob == approx(math.log(1e-5))
        assert copy.parse_one(words).leaves() == words
    assert model.rule("PRP$ -> 'it''s\"'").rhs[0].text == "it's\""


def test_text_as_people_save_it():
    saved = "\ufeff" + STARS.lstrip().replace("\n", "  \r\n")
    assert PCFG.from_grammar(saved).rules() == PCFG.from_grammar(STARS).rules()


def test_nltk_grammars_go_in_and_come_out():
    theirs, ours = nltk.PCFG.fromstring(STARS), PCFG.from_grammar(STARS)
    assert PCFG.from_grammar(theirs).rules() == ours.rules()
    assert ours.grammar().productions() == theirs.productions()


def test_rules_without_probabilities_share_equally():
    text = "S -> 'a' | 'b' | S S \n S -> 'c'"
    for grammar in [text, nltk.CFG.fromstring(text)]:
        assert [rule.probability for rule in PCFG.from_grammar(grammar).rules()] == [0.25] * 4


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("NP 'a' [1]", "starts with one label"),
        ("NP VP -> 'a' [1]", "starts with one label"),
        ("NP -> 'a [1]", "straight quote"),
        ("NP -> ‘a’ [1]", "straight quote"),
        ("NP -> 'a' [0.5", "looks like"),
        ("NP -> 'a' [0,5]", "not a probability"),
        ("NP -> 'a' [1/0]", "not a probability"),
        ("NP -> 'a' [1.5]", "from 0 to 1"),
        ("NP -> 'a' [nan]", "from 0 to 1"),
        ("NP -> 'a'", "no probability"),
        ("NP -> [1]", "empty"),
        ("NP -> '' [1]", "empty"),
        ("NP -> 'New York' [1]", "space"),
        ("NP -> 'a' [0.5] 'b' [0.5]", "expected |"),
        ("NP -> N N -> 'a' [1]", "second ->"),
        ("S -> NP [1]", "twice"),
    ],
)
def test_an_error_names_the_line(line, cause):
    with pytest.raises(HeadwayError) as error:
        PCFG.from_grammar(f"S -> NP [1]\n\n{line}")
    assert str(error.value).startswith("line 3: ") and cause in str(error.value)


@pytest.mark.parametrize("grammar", ["", "# nothing", "%start X\nS -> 'a'", None])
def test_what_is_no_grammar_is_refused(grammar):
    with pytest.raises(HeadwayError):
        PCFG.from_grammar(grammar)


def test_a_word_outside_the_grammar_is_named():
    with pytest.raises(HeadwayError, match="'comets'"):
        PCFG.from_grammar(STARS).analyse("we saw comets")
    with pytest.raises(HeadwayError, match="'b'"):
        PCFG.from_grammar("S -> 'a' [1] | 'b' [0]").chart("b")


def test_text_is_split_to_suit_the_grammar():
    model = PCFG.from_grammar("""S -> "don't" | '(' S ')' | 'go'""")
    assert model.parse_one("( don't )").leaves() == ["(", "don't", ")"]
    assert model.analyse("(go)").logprob == approx(math.log(1 / 9))


def test_given_tags_are_obeyed():
    model = PCFG.from_grammar("S -> N [0.9] | V [0.1] \n N -> 'fish' [1] \n V -> 'fish' [1]")
    assert model.parse_one([("fish", "V")]) == Tree.fromstring("(S (V fish))")
    with pytest.raises(HeadwayError, match="JJ -> 'fish'"):
        model.parse_one([("fish", "JJ")])


def test_a_missing_rule_has_probability_zero():
    model = PCFG.from_grammar(STARS)
    assert model.rule("NP -> V").probability == 0
    assert model.logprob(Tree.fromstring("(S (NP we) (VP (V saw)))")) == -math.inf


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (STARS, []),
        ("S -> 'a' [0.5] | 'b' [0.4]", [("sum", "S", 0.9)]),
        ("S -> 'a' dog [1]", [("undefined", "dog", 0)]),
        ("S -> S S [0.5] | 'a' [0.5]", []),
        ("S -> S S [0.5] | A [0.5] \n A -> A A [0.5] | B [0.5] \n B -> B B [0.5] | 'a' [0.5]", []),
        ("S -> S S [0.6] | 'a' [0.4]", [("endless", "S", 2 / 3)]),
        ("S -> S S [0.501] | 'a' [0.499]", [("endless", "S", 499 / 501)]),
        ("S -> S 'a' [1]", [("endless", "S", 0)]),
        ("S -> A [0.25] | 'a' [0.75] \n A -> A [1]", [("endless", "S", 0.75)]),
        ("S -> 'a' [1] \n A -> A A [1]", []),
    ],
)
def test_problems(text, expected):
    found = [(p.kind, p.symbol, p.value) for p in PCFG.from_grammar(text).problems()]
    assert found == [(kind, symbol, approx(value)) for kind, symbol, value in expected]


def test_samples_come_as_often_as_their_probability():
    model = PCFG.from_grammar(STARS)
    assert model.sample(seed=3) == model.sample(seed=3)
    counts = Counter(model.sample(seed=seed).freeze() for seed in range(3000))
    for tree, count in counts.most_common(5):
        assert count / 3000 == approx(math.exp(model.logprob(tree)), abs=0.015)


def test_a_runaway_sample_is_stopped():
    for text in ["S -> S S [1]", "S -> S [1]"]:
        with pytest.raises(LimitError, match="never end"):
            PCFG.from_grammar(text).sample(seed=0)
    with pytest.raises(HeadwayError, match="NP, which has no rules"):
        PCFG.from_grammar("S -> NP").sample(seed=0)


@pytest.mark.parametrize("start", ["% start S\n", "%START S\r", ""])
def test_words_may_come_before_phrases(start):
    parser = PCFG.from_grammar(f"{start}N -> 'birds'\nNP -> N\nS -> NP 'sing'")
    assert parser.parse_one("birds sing").label() == "S"


def test_a_start_symbol_over_words_survives_being_written():
    parser = PCFG.from_grammar("%start N\nS -> N 'sing'\nN -> 'birds'")
    assert PCFG.from_grammar(parser.text()).start == "N"


@pytest.mark.parametrize("rule", ["S -> N[NUM=?n] V", "N[NUM=pl] -> 'birds'", "S -> V[+AUX]"])
def test_features_are_named(rule):
    with pytest.raises(HeadwayError, match=r"line 1: .* has features"):
        PCFG.from_grammar(rule)


def test_a_word_may_hold_a_no_break_space():
    assert PCFG.from_grammar("CD -> '3\u00a01/4'").parse_one(["3\u00a01/4"]).label() == "CD"


def test_a_start_symbol_that_may_not_be_meant_is_named():
    parser = PCFG.from_grammar("NP -> N\nN -> 'birds'\nS -> NP 'sing'")
    with pytest.raises(HeadwayError, match=r"start symbol is NP.* add %start S"):
        parser.analyse("birds sing")


def test_a_large_grammar_parses_a_long_sentence_whole():
    others = "\n".join(f"X{i} -> X{i + 1} X{i + 1} | 'x'" for i in range(2000))
    model = PCFG.from_grammar(f"S -> 'a' S 'b' | 'a' 'b'\n{others}")
    assert model.kbest(["b"] * 150, 1) == list(model.parse(["b"] * 150)) == []
    with pytest.raises(HeadwayError, match="no tree"):
        model.analyse(["b"] * 150)
    analysis = model.analyse(["a"] * 75 + ["b"] * 75)
    assert analysis.logprob == pytest.approx(75 * math.log(0.5))
    assert analysis.chart.count() == 1 and not analysis.notices


@pytest.mark.parametrize("bound", ["MAX_ITEMS", "MAX_STEPS"])
def test_a_chart_past_its_bounds_is_refused(bound, monkeypatch):
    monkeypatch.setattr(f"headway.parsing.pcfg.cells.{bound}", 200)
    model = PCFG.from_grammar("S -> S S | 'a'")
    assert model.chart("a a a a").count() == 5
    for ask in (model.analyse, model.chart, model.parse):
        with pytest.raises(LimitError, match="40 words are too many"):
            ask(["a"] * 40)
