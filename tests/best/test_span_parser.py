"""The span parser: its gradients against finite differences, and its search against enumeration."""

import math
from itertools import combinations

import numpy as np
import pytest
from scipy.special import log_softmax
from tagging import tiny_bert

from headway import HeadwayError, Tree, corpus, load, scoring, widgets
from headway.best import BestParser, SpanParser
from headway.best.parsing.span_chart import SpanChart
from headway.best.parsing.span_parser import Network, chains, cky, find_gradients
from headway.chunking import Baseline, IGTree
from headway.combining import Ensemble, Majority, ParserChunker, predict_cached
from headway.experiments.parser_runs import score
from headway.storage import fit_cached
from headway.trees import plain, spans
from headway.trees.tree import bare
from headway.widgets.parsing.events.advice import factor_data

TEXT = "The man saw a dog in the park."
SMALL = {"encoder": False, "size": 64}


@pytest.fixture(scope="module")
def trees():
    return corpus.pocket().train[:60]


@pytest.fixture(scope="module")
def parser(trees):
    return fit_cached(SpanParser(**SMALL, passes=25), trees)


@pytest.fixture
def tiny_encoder(monkeypatch, tmp_path):
    tiny_bert.write(tmp_path / "encoder")
    monkeypatch.setenv("HEADWAY_ENCODER", str(tmp_path / "encoder"))


def test_every_weights_gradient_agrees_with_finite_differences():
    random = np.random.default_rng(0)
    shapes = Network.untrained(5, 6, 3, 4, random).weights
    network = Network({name: random.normal(0, 0.5, w.array.shape) for name, w in shapes.items()})
    encoded = random.normal(size=(4, 2, 5))
    answers = [random.integers(4, size=(4, 2)), random.integers(4, size=(2, 4))]
    answers += [random.integers(3, size=(starts, 2)) for starts in (4, 3, 2, 1)]

    def words():
        return network.words(encoded, np.random.default_rng(1))  # the same dropout each time

    def loss():
        read = words()
        outputs = [network.tags(read), network.heads(read), *network.labels(read)]
        logs = (log_softmax(scores.array, -1) for scores in outputs)
        pairs = zip(logs, answers, strict=True)
        return -sum(np.take_along_axis(log, right[..., None], -1).sum() for log, right in pairs)

    find_gradients(network, words(), answers)
    for name, weights in network.weights.items():
        step = 1e-6 * random.normal(size=weights.array.shape)
        weights.array += step
        above = loss()
        weights.array -= 2 * step
        below = loss()
        weights.array += step
        expected = pytest.approx((above - below) / 2, rel=1e-4, abs=1e-12)
        assert (weights.gradient * step).sum() == expected, name


def bracketings(size):
    """Every set of spans that has the whole, and no two that cross."""
    inner = [span for span in combinations(range(size + 1), 2) if span != (0, size)]
    for count in range(len(inner) + 1):
        for chosen in combinations(inner, count):
            if not any(a < c < b < d for (a, b), (c, d) in combinations(chosen, 2)):
                yield {*chosen, (0, size)}


@pytest.mark.parametrize(("size", "seed"), [(1, 0), (2, 0), *((4, seed) for seed in range(8))])
def test_the_search_equals_enumeration(size, seed):
    labels, every = [(), ("NP",), ("S", "VP")], list(combinations(range(size + 1), 2))
    logs, random = np.zeros((size + 1, size + 1, 3)), np.random.default_rng(seed)
    for span in every:
        logs[span] = log_softmax(random.normal([1, 0, 0], 2))
    chart = SpanChart(list("abcd"[:size]), ["X"] * size, labels, logs, *cky(logs))

    def logprob(phrases):
        return sum(logs[s][1:].max() if s in phrases else logs[s][0] for s in every)

    best = max(bracketings(size), key=logprob)
    assert chains(chart.tree()) == {span: labels[1 + logs[span][1:].argmax()] for span in best}
    assert chart.best().logprob == pytest.approx(logprob(best))


def test_phrases_over_the_same_words_make_one_label():
    tree = bare(Tree.fromstring("( (S (NP-SBJ (-NONE- *)) (VP (VB Buy) (NP (PRP it)))))"))
    assert chains(tree) == {(0, 2): ("S", "VP"), (1, 2): ("NP",)}


def test_it_learns_its_training_trees_with_their_tags_and_heads(parser, trees):
    found = score(parser, trees[:20], 1)
    assert found.f > 90 and found.tagging_accuracy > 95
    said = parser.opinions(["The", "man", "saw", "a", "dog", "."])
    assert said.heads.argmax(1).tolist()[:5] == [1, 2, 2, 4, 2]


def test_the_events_are_the_trees_phrases_and_add_up(parser):
    analysis = parser.analyse(TEXT)
    *phrases, rest = analysis.events
    logs, own = parser.opinions(TEXT).labels, chains(analysis.tree)
    assert {(e.start, e.end): tuple(e.label.split("+")) for e in phrases} == own
    others = set(combinations(range(10), 2)) - own.keys()
    assert rest.logprob == pytest.approx(sum(float(logs[span][0]) for span in others))
    assert math.fsum(event.logprob for event in analysis.events) == pytest.approx(analysis.logprob)


@pytest.mark.parametrize("text", ["...", "Hello", "<b> & $", "“ ( ) ”", "é \ud83d", "a " * 500])
def test_odd_sentences_keep_every_token_under_one_phrase(parser, text):
    tree = parser.parse_one(text.split())
    assert tree.leaves() == text.split() and len(tree) == 1


def test_given_tags_are_kept(parser):
    tagged = [("Dogs", "VB"), ("bark", "XYZ")]
    assert parser.parse_one([*tagged, "."]).pos() == [*tagged, (".", ".")]


def test_it_trains_on_trees_that_have_no_phrase():
    tree = Tree.fromstring("(TOP (UH Yes))")
    assert SpanParser(**SMALL, passes=1).fit([tree]).parse_one("Yes") == tree


def test_equal_seeds_give_equal_files_which_parse_alike(trees, tiny_encoder, tmp_path, monkeypatch):
    for name, seed in ("a", 0), ("b", 0), ("c", 1):
        model = SpanParser(size=8, passes=1, seed=seed).fit(trees[:6])
        model.save(tmp_path / name)
    a, b, c = ((tmp_path / name).read_bytes() for name in "abc")
    assert a == b != c
    assert load(tmp_path / "c").analyse(TEXT).logprob == model.analyse(TEXT).logprob
    assert load(tmp_path / "c").predict([TEXT] * 3, jobs=2) == [model.parse_one(TEXT)] * 3
    tiny_bert.write(tmp_path / "other", seed=1)
    monkeypatch.setenv("HEADWAY_ENCODER", str(tmp_path / "other"))
    with pytest.raises(HeadwayError, match="another encoder"):
        load(tmp_path / "c")


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: SpanParser(size=7), "even"),
        (lambda: SpanParser(size=10**6), "at most"),
        (lambda: SpanParser(passes=0), "passes"),
        (lambda: SpanParser(head_rules="S sideways"), "head rules"),
        (lambda: SpanParser().fit([]), "no trees"),
        (lambda: SpanParser().fit(Tree("S", [])), "a list of trees"),
        (lambda: SpanParser().fit([Tree("S", [Tree("X", ["a"])] * 71)]), "1 to 70 words"),
        (lambda: SpanParser().parse_one("Hello"), "not trained"),
        (lambda: BestParser(encoder=True, head=min), "give head_rules"),
    ],
)
def test_mistakes_are_named(make, message):
    with pytest.raises(HeadwayError, match=message):
        make()


def test_the_chart_widget_opens_an_item_into_factors_that_multiply(parser):
    widget = widgets.chart(parser, TEXT)
    chart = widget.analysis.chart
    best = {tuple(cell["span"]) for cell in widget.data["cells"] if cell["best"]}
    assert best >= {(start, end) for _, start, end in spans(widget.analysis.tree)}
    for span in (0, 1), (0, 2), (2, 8):
        [way] = widget.on_cell(*span, 0, 25)["item"]["ways"]
        assert len(way["factors"]) == way["rule"].count("×") + 1 + (span != (0, 1))
    logs, item = parser.opinions(TEXT).labels, chart.cell(2, 8)[0]
    [left, right] = chart.children(item)
    across = [(i, j) for i in range(2, left.end) for j in range(left.end + 1, 9) if j - i < 6]
    parts = chart.own_logprob(item) + left.logprob + right.logprob
    assert item.logprob == pytest.approx(parts + sum(float(logs[s][0]) for s in across))
    assert widget.on_posteriors()[-1] > 0.9 and "<svg" in widget.picture()
    assert not widget.data["message"]
    widget.on_retag(1, "VB")
    assert "does not read tags" in widget.data["message"]
    with pytest.raises(HeadwayError, match="needs a grammar"):
        widgets.chart(parser, TEXT, practice=True)


def test_it_votes_in_a_team_of_chunkers(trees):
    member = ParserChunker(SpanParser(**SMALL, passes=25), trees)
    team = Ensemble([member, IGTree(), Baseline()], Majority())
    sentence = team.fit(corpus.pocket_chunks().train[:60]).predict([plain(trees[0]).pos()])[0]
    ballot = team.explain(plain(trees[0]).pos(), 0)
    assert ballot.proposals[team.names[0]] == sentence.chunk_tags[0] == "B-NP"


def test_its_cached_votes_are_those_of_todays_encoder(trees, monkeypatch, tmp_path):
    chunked, said = corpus.pocket_chunks().train[:12], []
    member = ParserChunker(SpanParser(size=8, passes=1), trees[12:20])
    for seed in 0, 1:
        tiny_bert.write(tmp_path / str(seed), seed)
        monkeypatch.setenv("HEADWAY_ENCODER", str(tmp_path / str(seed)))
        said.append(predict_cached([member], chunked[:6], chunked[6:]))
    assert list(said[0].values()) != list(said[1].values())


def test_its_network_advises_the_best_parser(trees, tiny_encoder, tmp_path):
    BestParser(encoder=True).fit(trees[:8]).save(tmp_path / "best")
    best, words = load(tmp_path / "best"), ["``", "The", "man", "saw", "it", "''", "."]
    tagged = list(zip(words, ["``", "DT", "NN", "VBD", "PRP", "''", "."], strict=True))
    analysis, said = best.analyse(tagged), fit_cached(SpanParser(), trees[:8]).opinions(words)
    assert analysis.chart.logprob == pytest.approx(analysis.score)
    factors = {(factor.kind, factor.place): factor for factor in analysis.factors}
    [the] = (f for (kind, place), f in factors.items() if kind == "head" and place[0] == 0)
    heads = np.exp(said.heads[1, 1:5])
    assert the.probability == pytest.approx(heads[the.place[1]] / heads.sum(), rel=1e-4)
    whole = sum(1 - np.exp(said.labels[i, j, 0]) for i in (0, 1) for j in (5, 6, 7))
    assert factors["phrase", (0, 3)].probability == pytest.approx(min(whole, 0.999), rel=1e-3)
    assert the.weight == pytest.approx(1.05) and list(the.features()) == ["the encoder’s vectors"]
    assert "neural network" in factor_data(the)["note"] and factor_data(the)["features"] is None
    assert "neural network" not in factor_data(factors["tag", (0, 0)])["note"]
    assert best.parse_one("...").leaves() == ["..."]


@pytest.mark.full
def test_the_floors(bank, encoder):
    models = SpanParser(), BestParser(encoder=True)
    alone, advised = (score(fit_cached(m, bank.train), bank.test, 1) for m in models)
    assert alone.f >= 85.5 and advised.f >= 89.5
    assert scoring.paired_bootstrap(advised, alone).estimate > 0
