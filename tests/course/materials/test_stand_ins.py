"""The tour's small models, and when they give way to the full ones."""

import pytest

from headway import HeadwayError, corpus, english, scoring
from headway.chunks import from_tree
from headway.corpus import shared
from headway.course import quick_english
from headway.course.materials import stand_ins
from headway.tagging import pretrained
from headway.trees import plain


@pytest.fixture
def tiny(monkeypatch, tmp_path):
    """An empty cache, no encoder, and corpora of a few sentences. The pocket's are fewer still."""
    pocket, bank, conll = corpus.pocket(), corpus.pocket(), corpus.pocket_chunks()
    pocket.everyday, pocket.train, bank.train = [], pocket.train[:20], bank.train[20:40]
    conll.everyday, conll.train = [], conll.train[:20]
    bank.is_pocket = conll.is_pocket = False
    for name, found in [("pocket", pocket), ("treebank", bank), ("conll2000", conll)]:
        monkeypatch.setattr(corpus, name, lambda found=found: found)
    monkeypatch.setattr(corpus, "pocket_chunks", lambda: conll)
    monkeypatch.setattr(shared, "treebank_files", list)
    monkeypatch.setattr(shared, "conll2000_files", list)
    monkeypatch.setenv("HEADWAY_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("HEADWAY_ENCODER", str(tmp_path))
    stand_ins._notice_once.cache_clear()


def test_small_models_stand_in_under_one_notice_until_english_has_trained(tiny, capsys):
    def sizes(get):
        return [sum(get(name).trained_on.values()) for name in stand_ins.NAMES]

    assert sizes(quick_english) == [10, 10]
    assert capsys.readouterr().err.count("Small models stand in") == 1
    assert sizes(english) == [40, 40]
    stand_ins._notice_once.cache_clear()
    assert sizes(quick_english) == [40, 40]
    assert "Small models" not in capsys.readouterr().err


def test_they_wait_for_no_download_and_no_compiled_search(tiny, monkeypatch, tmp_path):
    monkeypatch.delenv("HEADWAY_ENCODER")
    monkeypatch.delenv("HEADWAY_OFFLINE")
    monkeypatch.setattr(pretrained, "_snapshot", lambda: tmp_path)
    for home, name in (pretrained, "_download"), (corpus, "treebank"), (corpus, "conll2000"):
        monkeypatch.setattr(home, name, lambda name=name: pytest.fail(f"{name} was called"))
    parser = quick_english("model2")
    assert parser.parse_one("Dogs bark.").leaves() == ["Dogs", "bark", "."]
    assert parser.searcher().tables is None
    assert quick_english("team of three").parse("Dogs bark.").leaves()


def test_another_name_gets_the_list():
    with pytest.raises(HeadwayError, match="team of three"):
        quick_english("model3")


@pytest.mark.full
@pytest.mark.parametrize(("with_encoder", "floor"), [(True, 78), (False, 73)])
def test_they_do_well_on_short_sentences(everyday_sets, encoder, with_encoder, floor):
    (room, gum), parser = everyday_sets, stand_ins.small("model2", with_encoder)
    parser = parser.using(compiled=True)  # the same search, and quick enough for so many
    guesses = parser.predict([plain(tree).leaves() for tree in room + gum])
    assert sum(plain(tree) == guess for tree, guess in zip(room, guesses, strict=False)) >= 29
    assert scoring.trees(gum, guesses[len(room) :]).f >= floor
    team, gold = stand_ins.small("team of three", with_encoder), list(map(from_tree, gum))
    assert scoring.chunks(gold, team.predict([s.words for s in gold])).f >= floor + 5
