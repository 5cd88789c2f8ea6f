import json
import math
from functools import cache
from xml.etree import ElementTree

import pytest
from browser import examples as ex

from headway import HeadwayError, Tree, corpus, widgets
from headway.course import ten_trees
from headway.parsing import Model1, Model2, Model3
from headway.widgets.core.formatting import probability, product
from headway.widgets.parsing.events.narration import as_plain
from headway.words import spelt

BOUGHT, STORE = ten_trees()[:2]
each_model = pytest.mark.parametrize("kind", [Model1, Model2, Model3])
both_widgets = pytest.mark.parametrize("name", ["story", "backoff"])


@cache
def small(kind):
    return kind(rare=0).fit(ten_trees())


def told(widget):
    return [as_plain(row["said"]) for row in widget.data["events"]]


def test_a_tree_is_told_in_english():
    tree = "(S (NP-SBJ (NNP IBM)) (VP (VBD bought) (NP (DT the) (NN kiosk))))"
    story = told(widgets.story(small(Model2), tree))
    assert story[:9] == [
        "The whole tree is a clause (S), headed by a verb (VBD).",
        "The verb that heads it all is “bought”.",
        "The S is built round a verb phrase (VP) that holds “bought”.",
        "In the S, “bought” calls for a noun phrase (NP-C) on its left.",
        "In the S, “bought” calls for nothing on its right.",
        "To the left of “bought”, the S gets a noun phrase (NP-C), headed by a name (NNP).",
        "To the left of “bought”, the head of the NP-C is “IBM”.",
        "STOP: the S gets nothing more to the left of “bought”.",
        "STOP: the S gets nothing more to the right of “bought”.",
    ]
    rare = (
        "To the right of “bought”, the head of the NP-C is a rare word: “kiosk” counts as UNKNOWN."
    )
    assert rare in story
    assert story[-3:-1] == [
        "To the left of “kiosk”, the determiner is “the”.",
        "STOP: the NPB gets nothing more to the left of “the”.",
    ]


@each_model
@pytest.mark.parametrize("source", ["IBM sold the store.", STORE], ids=["typed", "given"])
def test_the_running_probability_ends_at_the_models(kind, source):
    model = small(kind)
    rows = widgets.story(model, source).data["events"]
    logprob = model.analyse(source).logprob if isinstance(source, str) else model.logprob(source)
    assert rows[0]["running"] == rows[0]["probability"]
    assert rows[-1]["running"] == probability(logprob)


@each_model
def test_every_node_is_made_before_its_own_events(kind):
    model = kind(rare=0).fit(corpus.pocket().train[:40])
    for tree in [*ten_trees(), *corpus.pocket().dev[:8]]:
        widget = widgets.story(model, tree)
        nodes, made = widget.data["tree"]["nodes"], {0}
        for row, event in zip(widget.data["events"], widget.events, strict=True):
            assert row["phrase"] in made
            assert nodes[row["phrase"]]["label"] == (event.phrase.label if event.phrase else "TOP")
            if event.kind.endswith("word"):
                assert [nodes[i]["label"] for i in row["makes"]] == [spelt(event.child.word)]
            made |= set(row["makes"])
        assert made == set(range(len(nodes)))


def states(kind, tree, label):
    data = widgets.story(small(kind), tree).data
    rows = [row for row in data["events"] if data["tree"]["nodes"][row["phrase"]]["label"] == label]
    return [dict(row["state"]) for row in rows if row["state"]]


def test_distance_frame_and_gap_show_only_for_a_model_that_has_them():
    assert states(Model1, BOUGHT, "VP") == [
        {"distance": d} for d in ["adjacent"] * 2 + ["not adjacent"]
    ]
    assert [state["frame"] for state in states(Model2, BOUGHT, "VP")] == ["{}", "{NP-C}", "{}"]
    assert not any("gap" in state for state in states(Model2, STORE, "VP"))
    assert states(Model3, STORE, "VP+gap")[1] == {
        "distance": "adjacent",
        "frame": "{+gap, NP-C}",
        "gap": "ends here",
    }
    assert [s["gap"] for s in states(Model3, STORE, "NP") if "gap" in s] == ["starts here"]
    assert [s["gap"] for s in states(Model3, STORE, "SBAR+gap") if "gap" in s] == ["handed down"]


def test_a_model_without_adjacency_calls_nothing_far():
    rows = widgets.story(Model1(rare=0, adjacency=False).fit(ten_trees()), BOUGHT).data["events"]
    assert not any(row["state"] for row in rows)


def test_a_tree_may_come_as_brackets_or_prepared():
    model = small(Model3)
    expected = told(widgets.story(model, STORE))
    assert told(widgets.story(model, str(STORE))) == expected
    assert told(widgets.story(model, model.prepare(STORE))) == expected


def test_a_corrected_tag_changes_the_story():
    widget = widgets.story(small(Model1), "IBM bought stores")
    ex.ask(widget, "retag", 2, "NNP")
    assert ("NP", "NNP") in [e.outcome for e in widget.events if e.context.get("side") == "right"]


def test_an_impossible_tree_names_the_event_to_blame():
    widget = widgets.story(small(Model1), Tree.fromstring("(VP (VBD fell) (ADVP (RB fast)))"))
    assert widget.data["message"] == "Event 5 has probability 0, and so has the tree."
    assert ex.ask(widget, "estimate", widget.data["events"][4]["id"], {}, None)["forbidden"]


def test_a_long_sentence_leaves_head_words_out_of_the_drawing():
    short, long = (widgets.story(ex.model1(), s).data["tree"] for s in ("Dogs bark.", ex.FORTY))
    assert short["nodes"][1]["head"] in ("Dogs", "bark")
    assert not any(node.get("head") for node in long["nodes"])


def test_the_picture_opens_one_event_unless_levels_are_hidden():
    opened, shut = (widgets.story(small(Model1), BOUGHT, x).picture() for x in (True, False))
    assert "With the head word “bought”: 1 of 4 in training" in opened
    assert "in training" not in shut
    assert "trust 21%" in opened  # four cases, with three different outcomes: 4 / (4 + 5 × 3)


def test_a_story_opens_at_the_phrases_that_it_is_given_if_the_tree_has_them():
    widget = widgets.story(small(Model3), STORE, phrases=["PP", "VP+gap", "NP(week)"])
    nodes, picture = widget.data["tree"]["nodes"], widget.picture()
    assert [nodes[place]["head"] for place in widget.data["opening"]] == ["bought", "week"]
    assert "frame: {+gap, NP-C}; gap: ends here" in picture and "The whole tree" not in picture
    assert "The whole tree" in widgets.story(small(Model3), STORE, phrases="PP").picture()
    with pytest.raises(HeadwayError, match="phrases are labels"):
        widgets.story(small(Model3), STORE, phrases=3)


@both_widgets
@pytest.mark.parametrize(
    ("source", "line"),
    [
        ("", "empty"),
        ("very " * 200, "200 words"),
        ("?", "only punctuation"),
        ("(S (NP the dog) (VP barked))", "no tag"),
        ("(S (NP (NN dog)", "missing"),
        ("(S " + "(NN dog) " * 130 + ")", "130 words"),
    ],
    ids=["empty", "long", "punctuation", "untagged", "unclosed", "large"],
)
def test_unusable_input_gets_a_line(name, source, line):
    widget = getattr(widgets, name)(ex.model1(), source)
    assert line in widget._repr_mimebundle_()[0]["text/plain"]
    ex.ask(widget, "sentence", "Dogs bark.")
    before = widget.data
    assert line in ex.refusal(widget, "sentence", source)
    assert widget.data == before


@both_widgets
@pytest.mark.parametrize("text", [ex.MARKUP, "Stop", "(a) 1/2 \\", "Zoë flew to 東京."])
def test_awkward_words_stay_text(name, text):
    widget = getattr(widgets, name)(ex.model1(), text)
    json.dumps(widget.data, allow_nan=False)
    picture = ElementTree.fromstring(widget.picture())
    assert widget.data["events"][widget.data.get("first", 0)]["probability"] in "".join(
        picture.itertext()
    )
    assert "<b> tag" not in widget.picture()


@both_widgets
@pytest.mark.parametrize(("model", "line"), [(ex.toy(), "Model1"), (Model2(), "not trained")])
def test_only_a_trained_collins_model_will_do(name, model, line):
    with pytest.raises(HeadwayError, match=line):
        getattr(widgets, name)(model, "cats fish")


@pytest.mark.parametrize(("value", "text"), [(0.25, "0.25"), (12, "12"), (2.5e15, "2.5 × 10¹⁵")])
def test_a_product_of_odds_is_written_as_a_probability_is(value, text):
    assert product(math.log(value)) == text
