import pytest

from headway import HeadwayError, corpus, load, widgets
from headway.chunking import Baseline, IGTree, NestedNP, word_classes
from headway.chunks import Chunked
from headway.combining import Ensemble, TagPair
from headway.storage import fit_cached
from headway.tagging import Tagger

POCKET = corpus.pocket_chunks().train[:80]
TEXT = "The man saw the cake ."
CHUNKS = ["B-NP", "I-NP", "B-VP", "B-NP", "I-NP", "O"]


def retagged(rename):
    return [Chunked((word, rename(tag), chunk) for word, tag, chunk in s) for s in POCKET]


OWN = retagged(lambda tag: {"N": "noun", "V": "verb", "D": "article"}.get(tag[0], "other"))


@pytest.fixture
def taggers(monkeypatch, tmp_path):
    """An empty cache, and the size of each tagger's training data."""
    sizes, fit = [], Tagger.fit
    monkeypatch.setenv("HEADWAY_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(Tagger, "fit", lambda one, data: sizes.append(len(data)) or fit(one, data))
    return sizes


@pytest.mark.parametrize(
    ("data", "tag"),
    [
        (OWN, "verb"),
        (retagged(str.lower), "vbd"),
        (retagged(lambda tag: tag[:2] if tag[0] in "NV" else tag), "VB"),
        (retagged(lambda tag: tag.replace("VBD", "PAST")), "PAST"),
    ],
)
def test_typed_text_gets_the_classes_of_the_training_data(data, tag, tmp_path):
    IGTree().fit(data).save(tmp_path / "model")
    [chunked] = load(tmp_path / "model").predict([TEXT])
    assert (chunked.tags[2], chunked.chunk_tags) == (tag, CHUNKS)


def test_the_widgets_use_that_tagger():
    chunked = widgets.path(IGTree().fit(OWN), TEXT).chunked
    assert (chunked.tags[:3], chunked.chunk_tags) == (["article", "noun", "verb"], CHUNKS)


def test_penn_tags_cost_no_tagger(taggers):
    assert Baseline().fit(corpus.pocket_chunks().train).tagger is None
    assert Ensemble([Baseline()]).fit(POCKET).tagger is None
    assert Baseline().fit(OWN).fit(POCKET).tagger is None
    assert taggers == [len(OWN)]


def test_nor_do_those_of_conll(conll, taggers):
    assert Baseline().fit(conll.train).tagger is None and not taggers


def test_a_team_learns_one_tagger_and_saves_it_once(taggers, tmp_path):
    team = Ensemble([IGTree(), Baseline()], TagPair(), folds=3).fit(OWN)
    assert taggers == [len(OWN)]
    team.save(tmp_path / "team")
    loaded = load(tmp_path / "team").using(TagPair(on="brackets"))
    assert loaded.predict([TEXT])[0].chunk_tags == CHUNKS
    assert all(member.tagger is loaded.tagger for member in loaded.trained.values())
    assert fit_cached(IGTree(), OWN).predict([TEXT])[0].chunk_tags == CHUNKS  # the member's entry
    assert taggers == [len(OWN)]


def test_a_cascade_learns_no_tagger_for_its_upper_levels(taggers):
    NestedNP(Baseline()).fit(corpus.pocket().train[:20])
    assert taggers == [20]


def test_with_too_many_classes_typed_text_is_refused(monkeypatch):
    monkeypatch.setattr(word_classes, "MAX_CLASSES", 3)
    model = IGTree().fit(OWN)
    assert model.predict(OWN[:1]) == OWN[:1]
    with pytest.raises(HeadwayError, match="has no tagger for its own word classes"):
        widgets.path(model, TEXT)
