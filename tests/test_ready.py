"""The ready models. The quick tests let the pocket treebank stand in for the newspaper."""

import math
import pickle

import pytest

from headway import HeadwayError, corpus, english, load, ready, scoring, widgets
from headway.corpus import shared
from headway.parsing import PCFG, Model2
from headway.tagging import EncoderTagger, Tagger
from headway.trees import plain
from headway.trees.tree import one_line

CAT = "(TOP (S (NP (DT The) (NN cat)) (VP (VBD sat) (PP (IN on) (NP (DT the) (NN mat)))) (. .)))"
SHOT = "John was believed to have been shot by Bill."

pytestmark = pytest.mark.usefixtures("encoder")


@pytest.fixture
def small(monkeypatch):
    monkeypatch.setattr(corpus, "treebank", corpus.pocket)
    monkeypatch.setattr(corpus, "conll2000", corpus.pocket_chunks)
    monkeypatch.setattr(shared, "treebank_files", list)
    monkeypatch.setattr(shared, "conll2000_files", list)


def right(parser, gold):
    """How many sentences get every bracket and every tag."""
    guesses = parser.predict([plain(tree).leaves() for tree in gold])
    return sum(plain(tree) == guess for tree, guess in zip(gold, guesses, strict=True))


def test_model_2_gets_everyday_sentences_and_the_slides_own(corpora):
    parser = english("model2")
    assert one_line(parser.parse_one("The cat sat on the mat.")) == CAT
    assert ("shot", "VBN") in parser.parse_one(SHOT).pos()
    assert parser.training_size > 6000
    roots = [parser.parse_one(text)[0].label() for text in ("do fish sleep", "Where is my hat?")]
    assert roots == ["SQ", "SBARQ"]


def test_model_2_meets_its_floors_outside_the_newspaper(everyday_sets):
    room, gum = everyday_sets
    parser = english("model2")
    assert right(parser, room) >= 29
    assert scoring.trees(gum, parser.predict([plain(tree).leaves() for tree in gum])).f >= 86


@pytest.mark.full
@pytest.mark.parametrize(("name", "floor"), [("model1", 27), ("model3", 28), ("best-parser", 29)])
def test_the_other_parsers_meet_their_floors(everyday_sets, name, floor):
    assert right(english(name), everyday_sets[0]) >= floor


@pytest.mark.full
def test_the_newspaper_is_parsed_no_worse(bank):
    guesses = english("model2").predict([plain(tree).leaves() for tree in bank.test])
    assert scoring.trees(bank.test, guesses).f >= 85.9


def test_no_tree_that_is_scored_is_learned_from(bank, everyday_sets):
    def words(trees):
        return {" ".join(plain(tree).leaves()).lower() for tree in trees}

    pocket = corpus.pocket()
    assert words(shared.english_trees()) == words(pocket.everyday + pocket.train + bank.train)
    scored = bank.dev + bank.test + pocket.dev + pocket.test + everyday_sets[0] + everyday_sets[1]
    assert not words(pocket.everyday) & words(scored)


@pytest.mark.parametrize(
    "name", ["pcfg", "Model 2", pytest.param("BestParser", marks=pytest.mark.full)]
)
def test_a_parser_is_saved_with_its_tagger_and_obeys_a_given_tag(small, name, tmp_path):
    english(name).save(tmp_path / "model")
    for parser in (load(tmp_path / "model"), pickle.loads(pickle.dumps(english(name)))):
        assert one_line(parser.parse_one("The cat sat on the mat.")) == CAT
        assert parser.parse_one(["Time", ("flies", "NNS")]).pos()[1] == ("flies", "NNS")


def test_a_frequent_word_may_take_a_tag_that_training_never_gave_it():
    trees = corpus.pocket().train
    parser = Model2(encoder=True, tag_weight=1).fit(trees)
    assert (
        parser.lexicon.known("report") == "report" and "VB" not in parser.lexicon.counts["report"]
    )
    assert ("report", "VB") in parser.parse_one("You should report the accident.").pos()
    assert ("report", "NN") in parser.using(tag_weight=0).parse_one(
        "You should report the accident."
    ).pos()


def test_the_events_times_the_taggers_factors_are_what_the_search_maximised(small):
    parser = english("model2")
    analysis = parser.analyse(SHOT)
    assert analysis.score == pytest.approx(analysis.chart.logprob, abs=1e-4)
    beliefs = english("tagger").probabilities(SHOT)
    chosen = [beliefs[i][tag] for i, (_, tag) in enumerate(analysis.tree.pos()[:-1])]
    assert [math.exp(factor.log) for factor in analysis.factors] == pytest.approx(chosen)
    story = widgets.story(parser, SHOT)
    assert len(story.data["advice"]["factors"]) == 9 and len(story.events) == len(analysis.events)
    assert story.data["advice"]["score"] in story.picture()
    assert "pocket treebank" in story.options["about"] and "encoder" in story.options["about"]
    assert "the encoder’s vector" in analysis.factors[0].features()


def test_fit_alone_uses_no_encoder():
    for model, lexicon in [(Model2(), "lexicon"), (PCFG(), "_lexicon")]:
        analysis = model.fit(corpus.pocket().train[:50]).analyse("The dog barked.")
        assert type(getattr(model, lexicon).tagger) is Tagger and not analysis.factors


@pytest.mark.parametrize("name", ["igtree", "team of three"])
def test_a_chunker_takes_text_words_or_tagged_words(small, name, tmp_path):
    english(name).save(tmp_path / "model")
    chunker, words = load(tmp_path / "model"), ["The", "cat", "sat", "."]
    tagged = list(zip(words, ["DT", "NN", "VBD", "."], strict=True))
    text, listed, given = chunker.predict(["The cat sat.", words, tagged])
    assert text == listed == given and text.chunk_tags == ["B-NP", "I-NP", "B-VP", "O"]
    assert chunker.explain("The cat sat.", 2).chunk == "B-VP"
    assert chunker.parse("The cat sat.") == text.tree()


@pytest.mark.full
@pytest.mark.parametrize("name", ready.NAMES)
def test_every_name_gives_a_model_that_reads_text(small, name):
    model = english(name)
    found = model.tag("Dogs bark.") if name == "tagger" else model.parse_one("Dogs bark.").leaves()
    assert found in (["Dogs", "bark", "."], [("Dogs", "NNS"), ("bark", "VBP"), (".", ".")])


def test_without_the_encoder_the_crf_stands_in_under_a_notice(small, monkeypatch, tmp_path, capsys):
    english("tagger").save(tmp_path / "tagger")
    monkeypatch.setenv("HEADWAY_ENCODER", str(tmp_path))
    assert type(english("tagger")) is Tagger
    assert "Simpler models stand in" in capsys.readouterr().err
    assert english("model2").parse_one("Where is my hat?")[0].label() == "SBARQ"
    for insist in (lambda: english("tagger", encoder=True), lambda: load(tmp_path / "tagger")):
        with pytest.raises(HeadwayError, match="the encoder could not be had"):
            insist()


def test_a_model_refuses_another_encoder_than_its_own(monkeypatch, tmp_path):
    from tagging import tiny_bert

    sentences = [[("dogs", "NNS"), ("bark", "VBP")]] * 3
    for seed in (0, 1):
        tiny_bert.write(tmp_path / str(seed), seed)
    monkeypatch.setenv("HEADWAY_ENCODER", str(tmp_path / "0"))
    EncoderTagger().fit(sentences).save(tmp_path / "tagger")
    assert load(tmp_path / "tagger").tag("dogs bark") == sentences[0]
    monkeypatch.setenv("HEADWAY_ENCODER", str(tmp_path / "1"))
    with pytest.raises(HeadwayError, match="another encoder"):
        load(tmp_path / "tagger")


def test_an_unknown_name_gets_the_list():
    with pytest.raises(HeadwayError, match=r"no ready model called 'model4'.*model2"):
        english("model4")
