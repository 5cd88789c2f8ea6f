"""A model file holds no training sentence unless it is asked to."""

import json
import random
import re
import zipfile
from functools import cache
from itertools import pairwise

import numpy as np
import pytest
from model_kinds import KINDS, trained

from headway import HeadwayError, Tree, chunks, combining, corpus, load, widgets
from headway.storage import archive, fit_cached
from headway.trees import plain

# Its words occur nowhere else, and their order is neither alphabetical nor the reverse.
SECRET = Tree.fromstring(
    "(TOP (S (NP-SBJ (DT zmy) (JJ zqu) (NN zce)) (VP (VBD zxa) (NP (DT zfo) (NN zti))"
    " (PP (IN zbu) (NP (DT zwe) (JJ zha) (NN zpo))))))"
)
WORDS = SECRET.leaves()
POCKET = corpus.pocket()
TREES = [*POCKET.train[:4], SECRET, *POCKET.train[4:10]]
CHUNKS = [chunks.from_tree(tree) for tree in [*POCKET.train[:10], SECRET]]  # so a team tunes on it
ASKED = [plain(tree).pos() for tree in [*POCKET.dev[:8], SECRET]]
NEEDS_EXAMPLES = "saved without its .*examples=True.*--examples"


@cache
def model(kind):
    return trained(kind, TREES, CHUNKS)


@pytest.fixture
def file(tmp_path):
    def saved(kind, **options):
        model(kind).save(tmp_path / kind, **options)
        return tmp_path / kind

    return saved


def longest_run(path):
    """The most words of the secret that the file lists in order, forward or backward."""
    text = zipfile.ZipFile(path).read("headway.json").decode()
    places = [WORDS.index(word) for word in re.findall("|".join(WORDS), text)]
    steps = "".join({1: "+", -1: "-", 0: ""}.get(b - a, " ") for a, b in pairwise(places))
    return 1 + max(map(len, re.findall(r"\++|-+", steps)), default=0)


def said(one):
    if hasattr(one, "tag"):
        return [one.probabilities([word for word, _ in sentence]) for sentence in ASKED]
    if hasattr(one, "analyse"):
        found = [one.analyse([word for word, _ in sentence]) for sentence in ASKED]
        return [(analysis.tree, str(analysis.logprob)) for analysis in found]
    return one.predict(ASKED)


@pytest.mark.parametrize("kind", KINDS)
def test_no_file_lists_a_sentence_and_each_predicts_as_before(kind, file, tmp_path):
    path = file(kind)
    assert longest_run(path) <= 3
    assert said(load(path)) == said(model(kind))
    load(path).save(tmp_path / "again")
    assert (tmp_path / "again").read_bytes() == path.read_bytes()


@pytest.mark.parametrize("kind", ["Model2", "IB1IG", "Aleph", "ParserChunker", "ensemble-tagpair"])
def test_they_are_kept_when_asked_for(kind, file, tmp_path):
    assert longest_run(file(kind, examples=True)) >= (5 if kind == "Aleph" else len(WORDS))
    assert load(file(kind, examples=True)).left_out() is None
    assert re.search(NEEDS_EXAMPLES, str(load(file(kind)).left_out()))
    with pytest.raises(HeadwayError, match=NEEDS_EXAMPLES):
        load(file(kind)).save(tmp_path / "again", examples=True)


def test_the_counts_do_not_tell_which_tree_an_event_came_from(tmp_path):
    def entries(trees):
        trained("Model1", trees, []).save(tmp_path / "model")
        counts = archive.read(tmp_path / "model")["state"]["counts"]
        symbols = np.array([json.dumps(symbol) for symbol in counts["symbols"]])
        table = counts["tables"]["word"]
        return sorted(zip(*symbols[table[:-1]].tolist(), table[-1].tolist(), strict=True))

    assert entries(TREES) == entries(random.Random(0).sample(TREES, len(TREES)))


def test_a_parser_without_its_trees_explains_all_but_its_sentences(file):
    whole, loaded = model("Model2"), load(file("Model2"))
    event = loaded.events(SECRET)[2]
    assert event.estimate == whole.events(SECRET)[2].estimate
    assert (loaded.rules(), loaded.training_size) == (whole.rules(), len(TREES))
    assert loaded.what_if(event, smoothing=1) == whole.what_if(event, smoothing=1)
    level = event.estimate.levels[0]
    for use in (lambda: loaded.examples(level), lambda: loaded.what_if(event, trees=3)):
        with pytest.raises(HeadwayError, match=NEEDS_EXAMPLES):
            use()
    assert WORDS in [one.words for one in load(file("Model2", examples=True)).examples(level)]


def test_the_cache_keeps_the_examples():
    for _ in range(2):
        parser = fit_cached(model("Model1").clone(), TREES)
    level = parser.events(SECRET)[2].estimate.levels[0]
    assert [example.words for example in parser.examples(level)] == [WORDS]


@pytest.mark.parametrize("kind", ["IB1IG", "LSOMMBL"])
def test_a_memory_names_no_word_but_those_it_is_asked_about(kind, file):
    path = file(kind)
    assert not re.search("|".join(WORDS), zipfile.ZipFile(path).read("headway.json").decode())
    loaded, sentence = load(path), [("zmy", "DT"), ("old", "JJ"), ("zce", "NN")]
    decision, whole = loaded.explain(sentence, 1), model(kind).explain(sentence, 1)
    assert [s.reason.votes for s in decision.stages] == [s.reason.votes for s in whole.stages]
    assert "(not saved)" in str(decision)
    assert set(re.findall("|".join(WORDS), repr(decision))) == {"zmy", "zce"}
    assert re.search(NEEDS_EXAMPLES, loaded.describe().splitlines()[0])


def test_a_team_without_its_tuning_sentences_can_still_change_its_combiner(file):
    whole, loaded = model("ensemble-tagpair"), load(file("ensemble-tagpair"))
    for method in combining.ten_combiners().values():
        assert said(loaded.using(combining.Majority()).using(method)) == said(whole.using(method))
    for use in (lambda: combining.BestN().fit(*loaded.tuning), lambda: loaded.tuning.gold):
        with pytest.raises(HeadwayError, match=NEEDS_EXAMPLES):
            use()
    assert load(file("ensemble-tagpair", examples=True)).tuning.gold == whole.tuning.gold


@pytest.mark.parametrize("kind", ["ParserChunker", "ensemble-with-parser"])
def test_a_parser_chunker_without_its_trees_cannot_be_trained_again(kind, file):
    loaded = load(file(kind))
    assert "<11 training trees, not saved>" in repr(loaded)
    assert loaded.describe() == model(kind).describe()
    with pytest.raises(HeadwayError, match=NEEDS_EXAMPLES):
        loaded.clone().fit(CHUNKS)


def test_the_back_off_widget_shows_the_counts_and_says_why_it_has_no_sentences(file):
    loaded = load(file("Model2"))
    widget = widgets.backoff(loaded, loaded.events(SECRET)[2])
    key, opened = widget.data["events"][0]["id"], {"level": 0, "pick": None, "page": 0}
    counted = widget.on_estimate(key, {}, opened)["counted"]
    assert counted["outcomes"][0] == {"text": "All", "count": 1} and not counted["cases"]
    assert re.search(NEEDS_EXAMPLES, counted["missing"])


@pytest.mark.parametrize(
    ("kind", "name"),
    [
        ("IB1IG", "neighbours"),
        ("LSOMMBL", "unit_map"),
        ("Aleph", "rule_growth"),
        ("ensemble-tagpair", "vote"),
    ],
)
def test_the_other_widgets_work_and_say_what_is_missing(kind, name, file):
    widget = getattr(widgets, name)(load(file(kind)), ASKED[0], tagger=model("Tagger"))
    assert not widget.data.get("failed") and widget.picture()
    assert re.search(NEEDS_EXAMPLES, json.dumps(widget.get_state()))
