"""The chunkers that read the encoder. The full run also puts them through `tests/chunking`."""

import itertools

import numpy as np
import pytest
from chunking.toy import TOY, sentence
from tagging import tiny_bert

from headway import HeadwayError, corpus, load, scoring, widgets
from headway.best import BestChunker, EncoderChunker
from headway.best.chunking import encoded, reading
from headway.chunking import Baseline, IGTree
from headway.chunks.schemes import convert
from headway.cli.team import ensemble
from headway.combining import Ensemble, TagPair, predict_cached, ten_learners, tuning_data
from headway.storage import fit_cached
from headway.tagging import Tagger, vectors

DOGS = [
    sentence("the/DT/B-NP dogs/NNS/I-NP bark/VBP/B-VP ././O"),
    sentence("dogs/NNS/B-NP bark/VBP/B-VP"),
    sentence("the/DT/B-NP dog/NN/I-NP bark/NN/I-NP ././O"),
]


@pytest.fixture
def use(tmp_path, monkeypatch):
    """Puts the tiny encoder of a seed in the real one's place, with an empty cache."""

    def use(seed):
        tiny_bert.write(tmp_path / str(seed), seed)
        monkeypatch.setenv("HEADWAY_ENCODER", str(tmp_path / str(seed)))

    monkeypatch.setenv("HEADWAY_CACHE", str(tmp_path / "cache"))
    use(0)
    return use


@pytest.fixture
def read(use, monkeypatch):
    """The sentences that the encoder is given."""
    given, rows = [], vectors.rows
    monkeypatch.setattr(
        vectors, "rows", lambda encoder, some, *more: given.extend(some) or rows(encoder, some)
    )
    return given


def test_the_gradients_agree_with_finite_differences():
    random, places = np.random.default_rng(0), np.array([0, 1, 2, 3, 0, 0, 1, 2])
    weights = [random.normal(0, 0.5, shape) for shape in [(3, 2), (6, 2), (2, 4)]]
    x, gold = random.normal(size=(8, 3)), random.integers(0, 4, 8)

    def measured():
        same = np.random.default_rng(1)
        return encoded.gradients(
            weights, x, places, gold, lambda y: 1.25 * (same.random(y.shape) > 0.2)
        )

    loss, slopes = measured()
    for layer, slope in zip(weights, slopes, strict=True):
        assert slope.any()
        for index in np.ndindex(layer.shape):
            layer[index] += 1e-7
            assert (measured()[0] - loss) / 1e-7 == pytest.approx(slope[index], abs=1e-4)
            layer[index] -= 1e-7


@pytest.mark.parametrize(
    ("lengths", "by", "expected"),
    [
        ([3, 1, 2], 1, [0, 1, 2, 0, 0, 5]),
        ([3, 1, 2], -1, [2, 3, 0, 0, 6, 0]),
        ([2], 1, [0, 1]),
        ([1], -1, [0]),
    ],
)
def test_a_word_has_no_neighbour_in_another_sentence(lengths, by, expected):
    places = encoded.places_in([["word"] * length for length in lengths])
    h = np.arange(1, len(places) + 1)[:, None]
    assert encoded.shifted(h, places, by).ravel().tolist() == expected


def test_the_search_finds_the_best_of_all_legal_sequences(use, monkeypatch):
    labels = ["O", *(f"{prefix}-{kind}" for prefix in "BIES" for kind in "XY")]
    model = EncoderChunker().fit(DOGS)
    model._labels = encoded.Vocabulary(labels)
    paths = itertools.product(range(len(labels)), repeat=3)
    legal = [p for p in paths if convert(tags := [labels[y] for y in p], "iobes") == tags]
    tables = np.random.default_rng(0).normal(size=(50, 3, len(labels)))
    monkeypatch.setattr(model, "_logprobs", lambda _: tables.copy())
    for table, found in zip(tables, model._label([]), strict=True):
        assert found == [labels[y] for y in max(legal, key=lambda p: table[range(3), p].sum())]


def test_plain_labels_may_come_in_any_order():
    assert not encoded.transitions(["NOUN", "I", "B", "O"]).any()


def test_it_learns_from_words_alone_and_explains_with_probabilities(use):
    model = EncoderChunker().fit(DOGS)
    untagged = [[(word, "?") for word, _, _ in tokens] for tokens in DOGS]
    assert [s.chunk_tags for s in model.predict(untagged)] == [s.chunk_tags for s in DOGS]
    decision = model.explain(DOGS[0], 1)
    assert (decision.chunk, decision.label) == ("I-NP", "E-NP")
    assert next(iter(decision.probabilities)) == "E-NP"
    assert sum(decision.probabilities.values()) == pytest.approx(1, abs=1e-5)
    assert f"P(E-NP) = {decision.probabilities['E-NP']:.3g}" in str(decision)
    assert len(model.predict([[("", "?"), ("bark", "?")]])[0]) == 2


def test_an_explanation_says_when_the_search_passed_over_the_likeliest_label():
    shares = {"B-NP": 0.6, "S-NP": 0.4}
    assert "The search chose S-NP" in str(
        encoded.Probabilities(0, "a", "?", "B-NP", "S-NP", shares)
    )


def test_the_seed_decides_the_weights(use):
    first, again, other = (EncoderChunker(seed=seed).fit(DOGS).history for seed in (1, 1, 2))
    assert first == again != other


@pytest.mark.parametrize("model", [EncoderChunker(), BestChunker(encoder=True)], ids=repr)
def test_a_file_loads_with_its_own_encoder_and_no_other(use, model, tmp_path):
    model.fit(DOGS).save(tmp_path / "model")
    loaded = load(tmp_path / "model")
    assert (repr(loaded), loaded.explain(TOY[0], 1)) == (repr(model), model.explain(TOY[0], 1))
    use(1)
    with pytest.raises(HeadwayError, match="another encoder"):
        load(tmp_path / "model")


def test_the_cache_keeps_the_answers_of_two_encoders_apart(use):
    said = []
    for seed in 0, 1:
        use(seed)
        said.append(predict_cached([EncoderChunker()], DOGS, TOY)["EncoderChunker"])
        assert said[-1] == EncoderChunker().fit(DOGS).predict(TOY)
    assert said[0] != said[1]


@pytest.mark.parametrize(
    "team",
    [BestChunker(encoder=True), Ensemble([Baseline(), EncoderChunker()], TagPair())],
    ids=["best", "ensemble"],
)
def test_a_missing_encoder_is_named_before_any_member_trains(team, tmp_path, monkeypatch):
    monkeypatch.setenv("HEADWAY_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("HEADWAY_ENCODER", str(tmp_path))
    with pytest.raises(HeadwayError, match=r"encoder could not be had: .* has no config\.json"):
        team.fit(DOGS)
    assert not list(tmp_path.rglob("*.headway"))


def test_the_best_chunker_reads_each_sentence_once_and_its_members_answer_as_alone(read):
    best = BestChunker(encoder=True).fit(DOGS, jobs=2)
    assert sorted(read) == sorted(tuple(s.words) for s in DOGS)
    asked = [[("dog", "NN"), (str(n), "CD")] for n in range(reading.RECENT * reading.BATCH + 5)]
    read.clear()
    outputs = best.outputs([[], *asked])
    assert len(read) == len(asked)
    assert outputs["Network 2"] == EncoderChunker(seed=1).fit(DOGS).predict([[], *asked])


@pytest.mark.parametrize(("make", "name"), [(BestChunker, "encoder"), (EncoderChunker, "seed")])
def test_a_bad_setting_is_named(make, name):
    with pytest.raises(HeadwayError, match=f"^{name} must be"):
        make(**{name: "yes"})


def test_it_joins_the_ten_on_the_command_line():
    team = ensemble(members=("encoder-chunker", "ten"))
    assert list(map(type, team.members)) == [EncoderChunker, *map(type, ten_learners())]


def test_it_votes_and_enters_in_the_widgets(use):
    team = Ensemble([EncoderChunker(), Baseline()]).fit(DOGS)
    tagger = Tagger().fit([[token[:2] for token in s] for s in DOGS])
    [poll] = widgets.vote(team, DOGS[0], tagger=tagger).on_ballot(0)["polls"]
    assert list(poll["proposals"]) == team.names
    tuning = tuning_data([IGTree(stages=1), Baseline()], [*DOGS, *TOY], held_out=0.5)
    board = widgets.team(tuning, entrants=[EncoderChunker()])
    assert "EncoderChunker" in {system["name"] for system in board.data["systems"]}


@pytest.mark.full
def test_it_learns_the_pocket_treebank(encoder):
    pocket = corpus.pocket_chunks()
    guess = EncoderChunker().fit(pocket.train).predict(pocket.test)
    assert scoring.chunks(pocket.test, guess).f >= 93


@pytest.mark.full
def test_the_best_chunker_meets_its_floor_on_conll(encoder, conll):
    guess = fit_cached(BestChunker(encoder=True), conll.train).predict(conll.test)
    assert scoring.chunks(conll.test, guess).f >= 94.8
