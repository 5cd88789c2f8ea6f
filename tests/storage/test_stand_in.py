"""A model that was trained with no corpus at hand says so when it is loaded."""

from dataclasses import replace

import pytest
from model_kinds import KINDS, trained

from headway import chunking, chunks, combining, corpus, load, parsing
from headway.storage import fit_cached
from headway.trees import plain

TREES = replace(corpus.pocket(), problem="no network").train[:8]
CHUNKS = replace(corpus.pocket_chunks(), problem="no network").train[:8]
OWN = [list(sentence) for sentence in CHUNKS]


@pytest.fixture
def says_so(tmp_path, capsys):
    def loaded(model):
        model.save(tmp_path / "model")
        capsys.readouterr()
        load(tmp_path / "model")
        said = capsys.readouterr().err
        return "pocket" in said and "The real corpus was not at hand" in said

    return loaded


@pytest.mark.parametrize("kind", KINDS)
def test_every_kind_of_model_says_so(kind, says_so):
    assert says_so(trained(kind, TREES, CHUNKS))


def test_data_made_from_the_stand_in_counts(says_so):
    assert says_so(parsing.PCFG(rare=0).fit(map(plain, TREES)))
    assert says_so(chunking.Baseline().fit(chunking.keep_types(CHUNKS, "NP")))
    assert says_so(chunking.Baseline().fit(map(chunks.from_tree, TREES)))
    assert says_so(combining.TagPair().fit(*combining.tuning_data([chunking.Baseline()], CHUNKS)))


def test_one_member_is_enough(says_so):
    members = [chunking.Baseline().fit(OWN), chunking.IGTree().fit(CHUNKS)]
    assert says_so(combining.Ensemble.from_trained(members))
    team = combining.Ensemble([combining.ParserChunker(parsing.Model1(rare=0), TREES)])
    assert all(says_so(fit_cached(team.clone(), OWN)) for _ in range(2))


def test_the_cache_goes_by_the_data_that_is_given_now(says_so):
    found = [says_so(fit_cached(chunking.Baseline(), data)) for data in (OWN, CHUNKS, OWN)]
    assert found == [False, True, False]
