import gc
import re

import pytest
from browser import examples as ex

from headway import HeadwayError, corpus, scoring, widgets
from headway.chunks import Chunked
from headway.combining import (
    BestN,
    Ensemble,
    Majority,
    StackedIGTree,
    TagPair,
    Tuning,
    cross_validate,
    ten_combiners,
)


@pytest.fixture
def gold():
    return corpus.pocket_chunks().test


def said(widget, position):
    return {row["name"]: row["cells"][position]["label"] for row in widget.data["rows"]}


def test_the_vote_is_the_ensemble_s_on_the_tagger_s_tags():
    widget = widgets.vote(ex.team(), ex.FORTY, tagger=ex.tagger())
    [expected] = ex.team().predict([ex.tagger().tag(ex.FORTY)])
    assert [cell["label"] for cell in widget.data["rows"][-1]["cells"]] == expected.chunk_tags


def test_a_dissenter_is_marked_and_wins_a_tie_if_listed_first():
    widget = widgets.vote(ex.stubborn(), [("run", "VB")], tagger=ex.tagger())
    assert [row["cells"][0]["dissents"] for row in widget.data["rows"]] == [1, 0, 0, 0]
    ex.ask(widget, "team", ["Verbs", "Nouns"])
    [poll] = ex.ask(widget, "ballot", 0)["polls"]
    assert (poll["winner"], poll["tie_break"]) == ("B-NP", "Nouns")
    assert said(widget, 0)["Vote"] == "B-NP"
    assert "at least one" in ex.refusal(widget, "team", [])


def test_with_a_gold_tag_it_is_the_wrong_answers_that_are_marked():
    widget = widgets.vote(ex.stubborn(), Chunked([("run", "VB", "B-NP")]), tagger=ex.tagger())
    marked = {row["name"]: row["cells"][0]["dissents"] for row in widget.data["rows"]}
    assert [name for name in marked if not marked[name]] == ["Nouns", "Gold"]
    assert marked["Vote"]


def test_a_vote_on_brackets_has_two_polls():
    team = Ensemble.from_trained(ex.team().trained, Majority(on="brackets"))
    ballot = ex.ask(widgets.vote(team, "Dogs bark.", tagger=ex.tagger()), "ballot", 0)
    assert [poll["question"] for poll in ballot["polls"]] == ["open", "close"]


def test_the_corpus_f_follows_the_switches(gold):
    widget = widgets.vote(ex.team(), corpus=gold, tagger=ex.tagger())
    assert (
        ex.ask(widget, "standings")["f"] == f"{scoring.chunks(gold, ex.team().predict(gold)).f:.2f}"
    )
    ex.ask(widget, "team", ["Baseline"])
    alone = scoring.chunks(gold, ex.team().trained["Baseline"].predict(gold))
    assert ex.ask(widget, "standings")["f"] == f"{alone.f:.2f}"
    assert "rescued no word" in ex.refusal(widget, "jump", "rescued")


@pytest.mark.parametrize("kind", ["rescued", "spoiled"])
def test_jumps_visit_each_such_word_once_and_then_start_again(gold, kind):
    widget = widgets.vote(ex.team(), corpus=gold, tagger=ex.tagger())
    standing, visited = ex.ask(widget, "standings"), []
    for _ in range(standing[kind] + 1):
        ex.ask(widget, "jump", kind)
        tags = said(widget, widget.data["opened"])
        assert (tags["Vote"] == tags["Gold"]) == (kind == "rescued")
        assert (tags[standing["best"]] == tags["Gold"]) == (kind == "spoiled")
        visited.append((widget.data["sentence"]["text"], widget.data["opened"]))
    assert len(set(visited)) == standing[kind] and visited[0] == visited[-1]


def test_the_picture_holds_no_sentence_of_the_corpus(gold):
    picture = widgets.vote(ex.team(), corpus=gold, tagger=ex.tagger()).picture()
    assert "MaxEnt" in picture
    assert not [word for word in gold[0].words if f">{word}<" in picture]


@pytest.mark.parametrize("combiner", ten_combiners().values(), ids=repr)
def test_every_method_has_a_ballot_with_a_member_switched_off(combiner, gold):
    tuning = Tuning(ex.team().outputs(gold), gold)
    team = Ensemble.from_trained(ex.team().trained, combiner, tuning=tuning)
    widget = widgets.vote(team, [("the", "DT"), ("dog", "NN")], tagger=ex.tagger())
    ex.ask(widget, "team", team.names[1:])
    [poll] = ex.ask(widget, "ballot", 0)["polls"]
    assert poll["winner"] == said(widget, 0)["Vote"] == "B-NP"
    assert team.names[0] not in poll["proposals"]


@pytest.fixture
def tuning(gold):
    return Tuning(ex.team().outputs(gold), gold)


def with_menu(corpus, sentence=None, team=None, **options):
    options = {"methods": "all", "tagger": ex.tagger()} | options
    return widgets.vote(team or ex.team(), sentence, corpus=corpus, **options)


@pytest.mark.parametrize("on", ["tags", "brackets"])
@pytest.mark.parametrize("name", ten_combiners())
def test_each_method_is_cross_validated_and_its_ballots_are_those_that_were_scored(
    tuning, name, on
):
    widget, team = with_menu(tuning), ["IGTree", "Baseline"]
    ex.ask(widget, "method", name, on)
    ex.ask(widget, "team", team)
    expected = cross_validate(ten_combiners(on=on)[name], tuning.outputs.only(team), tuning.gold)
    standing = ex.ask(widget, "standings")
    assert standing["f"] == f"{scoring.chunks(tuning.gold, expected).f:.2f}"
    assert ("Cross-validated" in standing["tuning"]) == (name != "majority")
    by_text = {" ".join(sentence.words): sentence.chunk_tags for sentence in expected}
    for _ in range(standing["spoiled"]):
        ex.ask(widget, "jump", "spoiled")
        at, tags = widget.data["opened"], by_text[widget.data["sentence"]["text"]]
        assert ex.ask(widget, "ballot", at)["label"] == said(widget, at)["Vote"] == tags[at]


def test_a_ballot_in_the_corpus_counts_no_word_of_its_own_fold(tuning):
    def words_counted(widget):
        source = ex.ask(widget, "ballot", 0)["polls"][0]["votes"][0]["source"]
        return int(re.search(r"of ([\d,]+) tuning words", source)[1].replace(",", ""))

    five = Tuning(ex.team().outputs(tuning.gold[:5]), tuning.gold[:5])
    widget = with_menu(five, methods=["totprecision"])
    assert words_counted(widget) == sum(map(len, five.gold[1:]))
    ex.ask(widget, "sentence", "Dogs bark.")
    assert words_counted(widget) == sum(map(len, five.gold))


def test_a_team_s_own_method_is_not_scored_on_its_tuning_data(gold):
    first, second = gold[:30], gold[30:]
    tuning = Tuning(ex.team().outputs(first), first)
    team = Ensemble.from_trained(ex.team().trained, StackedIGTree(pos=True), tuning=tuning)

    apart = ex.ask(widgets.vote(team, corpus=second, tagger=ex.tagger()), "standings")
    assert apart["f"] == f"{scoring.chunks(second, team.predict(second)).f:.2f}"
    assert apart["tuning"] == "Tuned on 30 other sentences."

    same = ex.ask(widgets.vote(team, corpus=first, tagger=ex.tagger()), "standings")
    assert same["f"] == f"{scoring.chunks(first, cross_validate(team.combiner, *tuning)).f:.2f}"
    assert float(same["f"]) < scoring.chunks(first, team.predict(first)).f
    assert ex.ask(with_menu(None, team=team), "standings")["sentences"] == 30


def test_the_lesson_chooses_what_the_menu_offers(tuning):
    assert widgets.vote(ex.team(), "Dogs bark.", tagger=ex.tagger()).data["menu"] is None
    widget = with_menu(tuning, methods="votes", brackets=False)
    offered = [method["name"] for method in widget.data["menu"]["methods"]]
    assert offered == list(ten_combiners())[:5]
    assert "best-n" in ex.refusal(widget, "method", "best-n", "tags")
    assert "brackets" in ex.refusal(widget, "method", "majority", "brackets")


def test_best_n_shows_who_has_no_say(tuning):
    widget = with_menu(tuning, "Dogs bark.", methods=["best-n"])
    voters = [row["name"] for row in widget.data["rows"][:3] if row["votes"]]
    assert voters == BestN().fit(*tuning).team.systems != ex.team().names


def test_a_chunked_sentence_brings_its_gold_row(gold):
    widget = widgets.vote(ex.team(), gold[0], tagger=ex.tagger())
    assert [said(widget, i)["Gold"] for i in range(len(gold[0]))] == gold[0].chunk_tags
    ex.ask(widget, "sentence", "Dogs bark.")
    assert "Gold" not in said(widget, 0)


@pytest.mark.parametrize(
    ("methods", "line"), [("votes", "need tuning data"), (["best"], "best-n"), (7, "a list")]
)
def test_a_menu_that_cannot_work_is_refused(methods, line):
    with pytest.raises(HeadwayError, match=line):
        with_menu(None, "Dogs bark.", methods=methods)


def test_trying_every_method_keeps_the_copies_of_only_one(tuning):
    def copies():
        gc.collect()
        return sum(type(thing) in (StackedIGTree, TagPair) for thing in gc.get_objects())

    widget, before = with_menu(tuning, "Dogs bark."), copies()
    for name in ["stacked-igtree", "stacked-igtree-pos", "tagpair"]:
        ex.ask(widget, "method", name, "brackets")
        ex.ask(widget, "standings")
        assert copies() - before == 6  # one for each of five folds, and one for new sentences


def test_a_switch_brings_the_standings_and_the_open_ballot(gold):
    widget = widgets.vote(ex.team(), ex.FORTY, corpus=gold, tagger=ex.tagger())
    before = ex.ask(widget, "ballot", 3), ex.ask(widget, "standings")
    standings = ex.ask(widget, "team", ["IGTree", "Baseline"])
    assert standings == ex.ask(widget, "standings") != before[1]
    assert widget.data["opened"] == 3
    assert widget.data["ballot"] == widget.on_ballot(3) != before[0]
