from collections import Counter

import numpy as np
import pytest
from chunking.timbl import LIKE_TIMBL, recorded_timbl, run_timbl
from hypothesis import given
from hypothesis import strategies as st

from headway import HeadwayError, corpus, scoring
from headway.chunking import IB1IG
from headway.chunking.classifier import Legend
from headway.chunking.learners.ib1ig.index import BOOK, PAGE, Index
from headway.chunking.learners.ib1ig.memory import Memory
from headway.chunking.learners.items import Item, Items
from headway.chunking.windows import Vocabulary
from headway.errors import LimitError

LEGEND = Legend(["shape", "colour"], [Vocabulary("ox"), Vocabulary("rg")], Vocabulary("ABC"))


def remembering(text, k):
    """A memory of examples such as `orA`: a red o of class A. Shape weighs 0.5 and colour 0.25."""
    table = np.array([["ox".index(s), "rg".index(c), "ABC".index(y)] for s, c, y in text.split()])
    state = Memory(LEGEND).fit(table[:, :2], table[:, 2]).state()
    return Memory(LEGEND, k=k).restore(state | {"gain_ratios": np.array([0.5, 0.25])})


def brute_force(rows, classes, weights, query, k):
    """The algorithm, one example at a time."""
    distances = [round(sum(weights[row != query]), 7) for row in rows]

    def leaders(k):
        near = sorted(set(distances))[:k]
        votes = Counter(c for c, d in zip(classes, distances, strict=True) if d in near)
        return [c for c in sorted(votes) if votes[c] == max(votes.values())]

    if len(leaders(k)) > 1 and len(leaders(k + 1)) == 1:
        return leaders(k + 1)[0]
    return max(leaders(k), key=list(classes).count)


@pytest.mark.parametrize(
    ("text", "k", "label", "votes", "tie_break"),
    [
        ("orA ogB ogB ogB xrC", 1, "A", {"A": 1}, None),
        ("orA ogB ogB ogB xrC", 2, "B", {"B": 3, "A": 1}, None),
        ("orA ogB ogB ogB xrC", 9, "B", {"B": 3, "A": 1, "C": 1}, None),
        ("orA orB ogB xgA xgA", 1, "B", {"B": 2, "A": 1}, "next distance"),
        ("orA orB ogC ogC", 1, "C", {"C": 2, "A": 1, "B": 1}, "next distance"),
        ("orA orB ogA ogB xrA xgB xgB", 1, "B", {"A": 1, "B": 1}, "frequency"),
        ("orA orB ogC xgC xgC xgB", 1, "B", {"A": 1, "B": 1}, "frequency"),
        ("orB orA", 1, "A", {"A": 1, "B": 1}, "frequency"),
    ],
)
def test_votes_and_ties_worked_by_hand(text, k, label, votes, tie_break):
    memory, red_o = remembering(text, k), np.array([0, 0])
    reason = memory.explain(red_o, ["o", "r"])
    assert LEGEND.classes[memory.classify(red_o[None])[0]] == label
    assert (reason.votes, reason.tie_break) == (votes, tie_break)


def test_shows_the_neighbours_at_each_distance():
    reason = remembering("orA ogB ogB ogA xrC xgC", 2).explain(np.array([2, 0]), ["star", "r"])
    assert [(ring.distance, ring.votes) for ring in reason.rings] == [
        (0.5, {"A": 1, "C": 1}),
        (0.75, {"A": 1, "B": 2, "C": 1}),
    ]
    assert reason.rings[1].items[0] == Item({"shape": "o", "colour": "g"}, "B", 2)
    assert "at distance 0.750: B 2, A 1, C 1\n  o | g: B × 2" in str(reason)


@pytest.mark.parametrize("direction", ["forward", "backward"])
def test_a_neighbour_prints_from_left_to_right(direction):
    sentence = [("the", "DT", "B-NP"), ("dog", "NN", "I-NP"), ("ran", "VBD", "B-VP")]
    model = IB1IG(k=1, window=1, stages=1, direction=direction).fit([sentence])
    [ring] = model.explain(sentence, 1).stages[0].reason.rings
    assert str(ring.items[0]) == "the | dog | ran | DT | NN | VBD: E-NP × 1"


@given(st.lists(st.tuples(*[st.integers(0, 2)] * 4), min_size=1, max_size=30), st.integers(1, 4))
def test_answers_as_brute_force_does(examples, k):
    rows, classes = np.array(examples)[:, :3], np.array(examples)[:, 3]
    memory, queries = Memory(None, k=k).fit(rows, classes), np.array(list(np.ndindex(4, 4, 2)))
    expected = [brute_force(rows, classes, memory.gain_ratios, query, k) for query in queries]
    assert memory.classify(queries).tolist() == expected


@pytest.mark.parametrize("k", [1, 3, 10])
@pytest.mark.parametrize(
    "weights", [[90, 41, 20, 13, 7, 3], [5, 5, 5, 5, 5, 5], [2, 0, 9, 0, 1, 3]]
)
def test_the_index_misses_no_neighbour_in_any_book(weights, k):
    random = np.random.default_rng(k)
    rows = random.zipf(1.5, ((2 * BOOK + 5) * PAGE, 6)) % [5, 9, 500, 20, 3, 2000]
    queries, rows = rows[:100], rows[100:]  # the last book and its last page are short
    classes, weights = random.integers(4, size=len(rows)), np.array(weights, np.int32)
    votes = Index(Items.of(rows, classes, np.arange(6)), weights).votes(queries, k)
    for query, found in zip(queries, votes, strict=True):
        distances = (rows != query) @ weights
        near = np.isin(distances, np.unique(distances)[:k])
        assert found.tolist() == np.bincount(classes[near], minlength=4).tolist()


def test_any_integers_can_be_values():
    rows = np.array([[-1, 2**40], [-1, 0], [7, 2**40 + 2**32], [7, -5]])
    memory = Memory(None).fit(rows, np.array([3, 3, 1, 1]))
    assert memory.classify(np.array([[-1, 9], [7, 9], [0, 2**40], [0, -5]])).tolist() == [
        3,
        1,
        3,
        1,
    ]
    assert len(memory.classify(rows[:0])) == 0


def test_the_explained_vote_elects_the_label():
    pocket = corpus.pocket_chunks()
    model = IB1IG().fit(pocket.train)
    for tokens in pocket.test[:5]:
        for position in range(len(tokens)):
            stages = model.explain(tokens, position).stages
            assert len(stages) == 2
            for stage in stages:
                assert stage.reason.votes[stage.label] == max(stage.reason.votes.values())
                assert len(stage.reason.rings) == 3 + bool(stage.reason.tie_break)


def test_a_damaged_memory_is_refused():
    state = remembering("orA xgB", 1).state()
    with pytest.raises(HeadwayError, match="do not fit"):
        Memory(LEGEND).restore(state | {"gain_ratios": np.array([0.5])})


def test_k_has_a_limit():
    with pytest.raises(LimitError, match="k is 101, and the limit is 100"):
        IB1IG(k=101)


@pytest.mark.parametrize("k", [1, 3])
def test_agrees_with_timbl_on_the_pocket_treebank(k, tmp_path):
    pocket = corpus.pocket_chunks()
    chunks, ratios = run_timbl(pocket.train, pocket.test, tmp_path, f"-k{k}")
    model = IB1IG(k=k, **LIKE_TIMBL).fit(pocket.train)
    assert list(model.history[0]["gain_ratios"].values()) == pytest.approx(ratios, abs=1e-9)
    assert scoring.chunks(chunks, model.predict(pocket.test)).f >= 99


def test_agrees_with_timbl_on_part_of_conll(conll, tmp_path):
    train, test = conll.train[:600], conll.train[-200:]
    chunks, _ = run_timbl(train, test, tmp_path, "-k3")
    assert scoring.chunks(chunks, IB1IG(**LIKE_TIMBL).fit(train).predict(test)).f >= 99


@pytest.mark.parametrize(("k", "column"), [(1, 1), (3, 2)])
def test_agrees_with_timbls_recorded_run_on_all_of_conll(conll, reference, k, column):
    guess = IB1IG(k=k, **LIKE_TIMBL).fit(conll.train).predict(conll.test)
    assert scoring.chunks(recorded_timbl(reference, conll.test, column), guess).f >= 99
