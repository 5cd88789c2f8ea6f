import pytest

from headway import HeadwayError, corpus, storage
from headway.course import prepare, preparing, trained
from headway.course.models import recipes


@pytest.fixture
def offline(monkeypatch):
    bank, conll = corpus.pocket(), corpus.pocket_chunks()
    bank.problem = conll.problem = "no network"
    monkeypatch.setattr(corpus, "treebank", lambda: bank)
    monkeypatch.setattr(corpus, "conll2000", lambda: conll)
    monkeypatch.setattr(corpus.corpora, "treebank_files", list)


def test_after_prepare_every_shared_model_is_in_the_cache(offline, monkeypatch):
    report = str(prepare())
    assert "no network" in report
    assert "Everything is ready" not in report
    for name in recipes():
        monkeypatch.setattr(type(trained(name)), "fit", lambda *_: pytest.fail("trained again"))
        assert isinstance(trained(name), storage.Model)
        assert trained(name).fitted


def test_prepare_reports_a_cache_that_it_cannot_use(offline, monkeypatch, tmp_path):
    (tmp_path / "file").touch()
    monkeypatch.setenv("HEADWAY_CACHE", str(tmp_path / "file"))
    monkeypatch.setattr(preparing, "_steps", lambda: {"baseline": lambda: trained("baseline")})
    assert "set HEADWAY_CACHE" in prepare().problems[-1]


def test_each_call_gives_a_model_of_its_own(offline):
    assert trained("baseline") is not trained("baseline")


def test_an_unknown_name_lists_the_known():
    with pytest.raises(HeadwayError, match=r"tagger, pcfg, .*not 'Model 1'"):
        trained("Model 1")


def test_a_parser_that_is_in_the_cache_comes_without_reading_the_treebank(bank, monkeypatch):
    first = trained("pcfg")
    monkeypatch.setattr(corpus, "treebank", lambda: pytest.fail("read again"))
    assert trained("pcfg").rules() == first.rules()
