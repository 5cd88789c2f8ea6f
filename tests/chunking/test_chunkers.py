"""What every chunker must do. A new learner joins by its line in `LEARNERS`."""

import inspect
import itertools
import json
import os
import subprocess
import sys
from dataclasses import asdict
from functools import cache

import nltk
import pytest
from chunking.toy import TOY, is_iob2, pairs, sentence
from hypothesis import given, settings
from hypothesis import strategies as st
from IPython.core.formatters import DisplayFormatter

from headway import HeadwayError, chunking, corpus, load, scoring
from headway.best import BestChunker, EncoderChunker
from headway.chunking import (
    C50,
    FST,
    IB1IG,
    LSCG,
    LSOMMBL,
    MDL,
    Aleph,
    ALLiS,
    Baseline,
    Chunker,
    Decision,
    IGTree,
    MaxEnt,
    keep_types,
)
from headway.chunking.tagger import DIRECTIONS, TaggingChunker
from headway.chunks import Chunked
from headway.chunks.schemes import SCHEMES
from headway.combining import Ensemble
from headway.storage import fit_cached

# Each learner, with its least F on the pocket treebank's chunks and on CoNLL-2000.
LEARNERS = {
    Baseline: (70, 77.06),
    IB1IG: (85, 91.3),
    LSOMMBL: (80, 86.5),
    IGTree: (85, 89.5),
    C50: (85, 90.0),
    FST: (85, 85.8),
    MaxEnt: (88, 93.3),
    ALLiS: (85, 90.5),
    Aleph: (85, 88.0),
    LSCG: (80, 87.0),
    MDL: (75, 82.0),
}

# Settings for learning one sentence by heart. In so small a memory, k = 3 outvotes an exact match.
BY_HEART = {IB1IG: {"k": 1}}

POCKET = corpus.pocket_chunks()
TEST = POCKET.test[:8]
TAGGERS = [learner for learner in LEARNERS if issubclass(learner, TaggingChunker)]


def team():
    """An ensemble is a chunker too."""
    return Ensemble([IGTree(), Baseline(), Baseline(scheme="ioe2")])


BEST = [pytest.param(make, marks=pytest.mark.full) for make in (BestChunker, EncoderChunker)]


@cache
def trained_on_pocket(make):
    return make().fit(POCKET.train)


@pytest.fixture(params=[*LEARNERS, team, *BEST], ids=lambda make: make.__name__)
def make(request):
    if request.param is EncoderChunker:
        request.getfixturevalue("encoder")
    return request.param


@pytest.fixture
def model(make):
    return trained_on_pocket(make)


def test_every_exported_learner_is_listed():
    exported = [getattr(chunking, name) for name in chunking.__all__]
    learners = {x for x in exported if inspect.isclass(x) and issubclass(x, Chunker)}
    assert learners - {Chunker} == set(LEARNERS)


@pytest.mark.parametrize("learner", LEARNERS)
def test_learns_the_pocket_treebank(learner):
    guess = trained_on_pocket(learner).predict(POCKET.test)
    assert scoring.chunks(POCKET.test, guess).f >= LEARNERS[learner][0]


@pytest.mark.full
@pytest.mark.parametrize("learner", LEARNERS)
def test_meets_its_floor_on_conll(learner, conll):
    guess = fit_cached(learner(), conll.train).predict(conll.test)
    assert scoring.chunks(conll.test, guess).f >= LEARNERS[learner][1]


def test_keeps_words_and_tags_as_given(model):
    odd = [
        [("(", "("), ("<b>", "SYM"), ("1\\/2", "CD"), ("“", "``"), ("naïve", "JJ"), ("猫", "NN")]
    ]
    [guess] = model.predict(odd)
    assert isinstance(guess, Chunked)
    assert pairs([guess]) == odd
    assert model.explain(odd[0], 0).word == "("


def test_gold_column_is_ignored(model):
    misleading = [[(word, tag, "B-NEVER") for word, tag in tokens] for tokens in pairs(TEST)]
    assert model.predict(TEST) == model.predict(pairs(TEST)) == model.predict(misleading)
    assert model.explain(misleading[0], 1) == model.explain(TEST[0], 1)


def test_a_sentence_is_chunked_the_same_in_any_company(model, monkeypatch):
    alone = [model.predict([tokens])[0] for tokens in TEST]
    assert model.predict(TEST) == alone
    monkeypatch.setattr("headway.chunking.chunker.BATCH", 3)
    assert model.predict(iter(tokens) for tokens in TEST) == alone


@pytest.mark.parametrize("learner", [*LEARNERS, team])
@settings(max_examples=20)
@given(
    st.lists(
        st.tuples(
            st.sampled_from(["the", "The", "of", "said", "zorble", "#"]),
            st.sampled_from(["DT", "NN", "VBD", "VBN", "IN", "JJ", "CC", "UNSEEN"]),
        ),
        min_size=1,
        max_size=12,
    )
)
def test_any_words_and_tags_get_valid_iob2_and_an_explanation(learner, tokens):
    model = trained_on_pocket(learner)
    [guess] = model.predict([tokens])
    assert len(guess) == len(tokens)
    assert is_iob2(guess.chunk_tags)
    assert model.explain(tokens, -1).chunk == guess.chunk_tags[-1]


def test_a_one_word_sentence(model):
    assert model.predict([[("she", "PRP")]]) == [[("she", "PRP", "B-NP")]]


def test_empty_input_gives_empty_output(model):
    assert model.predict([]) == []
    assert model.predict([[]]) == [[]]
    assert model.predict([[], TEST[0], []]) == [[], *model.predict(TEST[:1]), []]


def test_a_one_sentence_training_set(make):
    model = make().fit(TOY[:1])
    assert all(is_iob2(guess.chunk_tags) for guess in model.predict(TEST))
    assert model.predict(TOY[:1])[0].spans()
    assert model.describe()


@pytest.mark.parametrize("chunk", ["B-X", "O"])
def test_a_one_word_training_set(make, chunk, tmp_path):
    make().fit([[("hello", "UH", chunk)]]).save(tmp_path / "model")
    model = load(tmp_path / "model")
    assert model.predict([[("hello", "UH")]]) == [[("hello", "UH", chunk)]]
    assert chunk in str(model.explain([("other", "NN")], 0))
    assert model.describe()


@pytest.mark.parametrize("nothing", [[], [[]], [[], []]])
def test_empty_training_data_is_refused(make, nothing):
    with pytest.raises(HeadwayError, match="no sentences to train on"):
        make().fit(nothing)


@pytest.mark.parametrize(
    "text",
    [
        "Ana/名/B-人-1 Ruiz/姓/I-人-1 vive/$array/O en/P/O Lima/地/B-o'clock",
        "Ana/N/B Ruiz/M/I vive/V/O Lima/L/B",
        "Ana/N/NOUN Ruiz/N/NOUN vive/V/VERB en/P/I Lima/N/NOUN",
    ],
    ids=["other types", "no types", "no prefixes"],
)
def test_any_labels(make, text, tmp_path):
    data = [sentence(text)] * 10
    make(**BY_HEART.get(make, {})).fit(data).save(tmp_path / "model")
    assert load(tmp_path / "model").predict(data[:1]) == data[:1]


def test_noun_phrases_alone(make):
    model = make().fit(keep_types(TOY * 5, "NP"))
    assert {span.label for guess in model.predict(TOY) for span in guess.spans()} == {"NP"}


def test_fit_forgets_the_last_fit_and_leaves_the_data_alone(make):
    data = [Chunked(tokens) for tokens in TOY]
    again, fresh = make().fit(TEST).fit(iter(data)), make().fit(TOY)
    assert data == TOY
    assert again.predict(TEST) == fresh.predict(TEST)
    assert again.history == fresh.history


def test_a_notebook_shows_a_decision_as_its_reasons(model):
    decision = model.explain(TEST[0], 1)
    bundle, _ = DisplayFormatter().format(decision)
    assert bundle["text/plain"] == str(decision)


def test_explain_agrees_with_predict(model):
    guesses = model.predict(TEST[:3])
    assert len(guesses) == 3 and all(guesses)
    for guess in guesses:
        for position, token in enumerate(guess):
            decision = model.explain(guess, position)
            assert isinstance(decision, Decision)
            assert (decision.word, decision.tag, decision.chunk) == token
            assert decision.position == position
            assert json.dumps(asdict(decision))  # it is plain data
            assert str(decision).count("\n") >= 1


@pytest.mark.parametrize("learner", [MaxEnt, FST])
def test_an_explanation_follows_new_training(learner):
    model, words = learner(), [("run", "VB")]
    for chunk in ["B-VP", "B-NP"]:
        model.fit([[("run", "VB", chunk)]] * 3)
        assert model.explain(words, 0) == model.clone().fit([[(*words[0], chunk)]] * 3).explain(
            words, 0
        )


def test_a_sentence_is_searched_once_for_all_its_words_unless_a_setting_changes(monkeypatch):
    model, searches = MaxEnt().fit(TOY), []
    search = model._search
    monkeypatch.setattr(model, "_search", lambda text: searches.append(text) or search(text))
    for position in range(3):
        model.explain(TOY[0], position)
    assert len(searches) == 1
    model.beam = 1
    model.explain(TOY[0], 0)
    assert len(searches) == 2


@pytest.mark.parametrize("position", [7, -8, 1.0, "1", None])
def test_explain_refuses_a_word_that_is_not_there(model, position):
    with pytest.raises(HeadwayError, match=r"there is no word .* among the 7"):
        model.explain(TOY[0], position)


def test_says_what_it_learned_and_how(model):
    assert "NP" in model.describe()
    assert len(model.describe(2)) < len(model.describe(20))
    assert model.history
    assert all(step.keys() == model.history[0].keys() for step in model.history)
    with pytest.raises(HeadwayError, match="limit must be"):
        model.describe(0)


def test_is_at_home_in_nltk(model):
    trees = [nltk.conlltags2tree(tokens) for tokens in TEST]
    guess = model.predict(TEST)
    assert isinstance(model, nltk.ChunkParserI)
    assert nltk.tree2conlltags(model.parse(trees[0].leaves())) == guess[0]
    assert model.parse_all(TEST[0]) == [model.parse_one(TEST[0])] == [model.parse(TEST[0])]
    assert 100 * model.accuracy(trees).f_measure() == pytest.approx(scoring.chunks(TEST, guess).f)


def test_saves_and_loads(model, tmp_path):
    model.save(tmp_path / "first", examples=True)
    loaded = load(tmp_path / "first")
    assert repr(loaded) == repr(model)
    assert loaded.predict(POCKET.test) == model.predict(POCKET.test)
    assert loaded.explain(TEST[0], 2) == model.explain(TEST[0], 2)
    assert (loaded.describe(), loaded.history) == (model.describe(), model.history)
    loaded.save(tmp_path / "second", examples=True)
    assert (tmp_path / "second").read_bytes() == (tmp_path / "first").read_bytes()


def test_another_process_trains_the_same_models(tmp_path):
    script = (
        "import sys; from headway import chunking, corpus\n"
        "for name in sys.argv[1:]:\n"
        "    getattr(chunking, name)().fit(corpus.pocket_chunks().train).save(name)"
    )
    command = [sys.executable, "-c", script, *(learner.__name__ for learner in LEARNERS)]
    subprocess.run(command, cwd=tmp_path, env=os.environ | {"PYTHONHASHSEED": "7"}, check=True)
    for learner in LEARNERS:
        trained_on_pocket(learner).save(tmp_path / "ours")
        assert (tmp_path / "ours").read_bytes() == (tmp_path / learner.__name__).read_bytes()


def test_must_be_trained_first(make, tmp_path):
    model = make()
    for use in (
        lambda: model.predict(TOY),
        lambda: model.parse(TOY[0]),
        lambda: model.explain(TOY[0], 0),
        lambda: model.save(tmp_path / "model"),
        model.describe,
    ):
        with pytest.raises(HeadwayError, match="not trained yet"):
            use()


@pytest.mark.parametrize("learner", LEARNERS)
@pytest.mark.parametrize("bad", [-1, "nonsense", float("nan"), [1, "a"]])
def test_bad_settings_are_named(learner, bad):
    parameters = inspect.signature(learner).parameters
    assert parameters
    for name, parameter in parameters.items():
        assert parameter.kind is parameter.KEYWORD_ONLY
        with pytest.raises(HeadwayError, match=f"^{name} "):
            learner(**{name: bad})


@pytest.mark.parametrize("learner", TAGGERS)
@pytest.mark.parametrize(("scheme", "direction"), list(itertools.product(SCHEMES, DIRECTIONS)))
def test_every_scheme_and_direction(learner, scheme, direction):
    # Here a word's tag gives away its label in every scheme, so even the baseline can learn it.
    data = [sentence("a/A/B-NP b/B/I-NP c/C/I-NP d/D/B-NP e/E/B-VP f/F/I-VP g/G/O")] * 10
    model = learner(scheme=scheme, direction=direction, **BY_HEART.get(learner, {})).fit(data)
    assert model.predict(data[:1]) == data[:1]
    decisions = [model.explain(data[0], position) for position in range(7)]
    assert [decision.chunk for decision in decisions] == data[0].chunk_tags
    spelled = {"iob1": "IIIBIIO", "iob2": "BIIBBIO", "ioe1": "IIEIIIO", "ioe2": "IIEEIEO"}
    assert "".join(d.label[0] for d in decisions) == spelled.get(scheme, "BIESBEO")
    assert all(is_iob2(guess.chunk_tags) for guess in model.predict([data[0][::-1], *TOY]))


def test_importing_loads_no_compiler():
    script = "import sys, headway.combining; assert not {'numba', 'matplotlib'} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", script], check=True)
