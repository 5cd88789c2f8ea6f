"""A parser with no grammar (Stern, Andreas and Klein 2017; Kitaev and Klein 2018).

A network gives each span a probability for each label, of which one means "no phrase". Then

    P(tree | words) = ∏ P(the label that the tree gives to a span | words), over all spans

and CKY finds the tree with the highest. Phrases over the same words make one label, such as S+VP.

    each word       the pretrained encoder's vector, made shorter
    in context      plus what two LSTMs remember there, one from each end of the sentence
    each gap        the words on its two sides
    each span       its two gaps and its length, through one hidden layer, to a softmax

From the same vectors it also learns each word's tag, and which word it modifies. CKY uses neither.
The tags go under the tree, and `BestParser` takes advice on the heads.
"""

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import NamedTuple, Self

import nltk
import numpy as np
from numpy.random import Generator
from scipy.special import log_softmax, softmax

from headway.best.gradients import (
    Value,
    backpropagate,
    dots,
    dropout,
    join,
    linear,
    relu,
    sigmoid,
    stack,
    tanh,
)
from headway.best.parsing.span_chart import NO_PHRASE, Chain, SpanChart
from headway.errors import require, require_choice, require_few, require_number
from headway.full_stops import several_sentences
from headway.parsing.parser import Analysis, Parser
from headway.progress import progress
from headway.storage import State, sources
from headway.tagging import vectors
from headway.tagging.adam import Adam
from headway.trees import Dependency, Tree, dependencies, spans
from headway.trees.heads import HeadRules
from headway.trees.tree import bare
from headway.words import Sentence, words_and_tags

PASSES, RATE = 8, 0.002
STEPS = 300  # a small treebank gets more passes, to make up so many steps
DROPOUT = 0.25  # the share of a word's numbers that training hides, so that none is relied on
BATCH = 400  # words in one step of training
LONGEST = 70  # a longer training sentence costs more than it teaches
LARGEST = 2048  # the limit on a network's size
LENGTHS = (1, 2, 3, 4, 5, 6, 7, 9, 12, 16, 22, 31)  # where each class of lengths begins


class Network:
    """It reads sentences of one length together. Its arrays go by word, and then by sentence."""

    def __init__(self, weights: dict[str, np.ndarray]) -> None:
        self.weights = {name: Value(array) for name, array in weights.items()}

    @classmethod
    def untrained(cls, inputs: int, size: int, labels: int, tags: int, random: Generator) -> Self:
        """Small random weights, and biases of 0, except that most spans are no phrase."""

        def drawn(rows: int, columns: int, spread: float) -> np.ndarray:
            return random.normal(0, spread / rows**0.5, (rows, columns)).astype(np.float32)

        layers = {"word": drawn(inputs, size, 1), "tag": drawn(size, tags, 1)}
        layers |= {way: drawn(size, 2 * size, 1) for way in ("forward", "backward")}
        layers |= {end: drawn(2 * size, size, 0.7) for end in ("start", "end")}
        layers |= {role: drawn(size, size // 2, 0.3) for role in ("modifier", "head")}
        layers["label"] = drawn(size, labels, 0.3)
        weights = layers | {f"{name} bias": np.zeros_like(w[0]) for name, w in layers.items()}
        weights["label bias"][NO_PHRASE] = 6
        weights["length"] = drawn(len(LENGTHS), size, 0.2)
        for way in "forward", "backward":
            weights[f"{way} memory"] = drawn(size // 2, 2 * size, 0.5)
        return cls(weights)

    def words(self, encoded: np.ndarray, random: Generator | None = None) -> Value:
        """A vector for each word in its context, and for an empty word at each end."""
        padded = dropout(Value(np.pad(encoded, [(1, 1), (0, 0), (0, 0)])), DROPOUT, random)
        x = dropout(relu(self._layer("word", padded.array)), DROPOUT, random)
        context = join(self._lstm("forward", x), self._lstm("backward", x[::-1])[::-1])
        return x + dropout(context, DROPOUT, random)

    def labels(self, words: Value) -> Iterator[Value]:
        """For spans of one word, then of two, and so on: scores by start, sentence and label."""
        gaps = join(words[:-1], words[1:])
        start, end = self._layer("start", gaps), self._layer("end", gaps)
        for length in range(1, len(gaps.array)):
            own = self.weights["length"][np.digitize(length, LENGTHS) - 1]
            yield self._layer("label", relu(start[:-length] + end[length:] + own))

    def tags(self, words: Value) -> Value:
        """Scores by word, sentence and tag."""
        return self._layer("tag", words[1:-1])

    def heads(self, words: Value) -> Value:
        """Scores by sentence, word and the word that it modifies. The top word picks itself."""
        return dots(self._layer("modifier", words[1:-1]), self._layer("head", words[1:-1]))

    def _layer(self, name: str, x: Value | np.ndarray) -> Value:
        return linear(x, self.weights[name]) + self.weights[f"{name} bias"]

    def _lstm(self, name: str, x: Value) -> Value:
        """Hochreiter and Schmidhuber (1997). Gates say what a memory keeps, takes in and shows."""
        news, half, outputs = self._layer(name, x), x.array.shape[2] // 2, []
        memory = shown = Value(np.zeros((x.array.shape[1], half), np.float32))
        for place in range(len(x.array)):
            heard = news[place] + linear(shown, self.weights[f"{name} memory"])
            gates = sigmoid(heard[:, half:])
            keep, take, show = gates[:, :half], gates[:, half:-half], gates[:, -half:]
            memory = keep * memory + take * tanh(heard[:, :half])
            shown = show * tanh(memory)
            outputs.append(shown)
        return stack(outputs)


class Opinions(NamedTuple):
    """What the network says of one sentence, as the logarithms of probabilities."""

    labels: np.ndarray
    """By a span's start, its end, and one of the parser's `labels`."""
    tags: np.ndarray
    """By word, and one of the parser's `tags`."""
    heads: np.ndarray
    """By word, and the word that it modifies."""


class SpanParser(Parser):
    """The network has `size` numbers for a word, and goes through the trees `passes` times.

    With `encoder=False` it reads only each word's spelling, and so learns from the trees alone.
    `head_rules`, the text of a rule file, takes the place of Collins' rules.
    """

    def __init__(
        self,
        *,
        encoder: bool = True,
        size: int = 256,
        passes: int | None = None,
        seed: int = 0,
        head_rules: str | None = None,
    ) -> None:
        require_choice("encoder", encoder, [False, True])
        require_number("size", size, 2)
        require(
            size % 2 == 0 and size <= LARGEST, f"size is even and at most {LARGEST}, not {size}"
        )
        if passes is not None:
            require_number("passes", passes, 1)
        require_number("seed", seed, 0)
        require(isinstance(head_rules, str | None), "head_rules is the text of a rule file")
        HeadRules(head_rules)  # which checks them
        self.encoder, self.size, self.passes = encoder, size, passes
        self.seed, self.head_rules = seed, head_rules

    def fit(self, trees: Iterable[nltk.Tree]) -> Self:
        """Train the network on treebank trees. The encoder is not changed."""
        many = isinstance(trees, Iterable) and not isinstance(trees, nltk.Tree | str)
        require(many, f"fit takes a list of trees, not a {type(trees).__name__}")
        given = list(trees)
        short = [tree for tree in map(bare, given) if 0 < len(tree.leaves()) <= LONGEST]
        require(short, f"there are no trees of 1 to {LONGEST} words to train on")
        require_few("tags", (tag for tree in short for _, tag in tree.pos()))
        require_few("phrase labels", (span.label for tree in short for span in spans(tree)))
        encoder = vectors.encoder() if self.encoder else vectors.SPELLING
        random = np.random.default_rng(self.seed)
        self.fitted = False
        self.labels = sorted({(), *(chain for tree in short for chain in chains(tree).values())})
        self.tags = sorted({tag for tree in short for _, tag in tree.pos()})
        batches = list(_batches(short))
        answers = list(map(self._answers, batches))
        passes = self.passes or max(PASSES, STEPS // len(batches))
        order = [n for _ in range(passes) for n in random.permutation(len(batches))]
        with vectors.training_rows(encoder, [[t.leaves() for t in b] for b in batches]) as rows:
            sizes = rows(0).shape[1], self.size, len(self.labels), len(self.tags)
            network = Network.untrained(*sizes, random)
            adams = {w: Adam(w.array, RATE, len(order)) for w in network.weights.values()}
            for n in progress(order, "Training the span parser"):
                encoded = np.stack(np.split(rows(n), len(batches[n])), axis=1)
                find_gradients(network, network.words(encoded, random), answers[n])
                for weights, adam in adams.items():
                    adam.step(weights.gradient)
                    weights.gradient = None
        self._network, self._fingerprint = network, encoder.fingerprint
        self.trained_on, self.fitted = sources(given), True
        return self

    def _answers(self, trees: list[Tree]) -> list[np.ndarray]:
        """The right tags, heads and labels, laid out as the network's scores for them are."""
        size = len(trees[0].leaves())
        labels = [np.zeros((size - shorter, len(trees)), np.int32) for shorter in range(size)]
        for number, tree in enumerate(trees):
            for (start, end), chain in chains(tree).items():
                labels[end - start - 1][start, number] = self.labels.index(chain)
        tags = [[self.tags.index(tag) for _, tag in tree.pos()] for tree in trees]
        links = (enumerate(dependencies(tree, self.head_rules)) for tree in trees)
        heads = [[i if link.head is None else link.head for i, link in one] for one in links]
        return [np.transpose(tags), np.array(heads), *labels]

    def encoded(self, sentence: Sentence) -> np.ndarray:
        """What the network is given: a vector for each word."""
        self._require_fitted()
        words = tuple(words_and_tags(sentence)[0])
        return vectors.recent(vectors.encoder(self._fingerprint), words).copy()

    def opinions(self, sentence: Sentence) -> Opinions:
        """All that the network has to say, before any search."""
        encoded, network = self.encoded(sentence), self._network
        read, gaps = network.words(encoded[:, None]), len(encoded) + 1
        labels = np.zeros((gaps, gaps, len(self.labels)), np.float32)
        for length, scores in enumerate(network.labels(read), start=1):
            starts = np.arange(len(scores.array))
            labels[starts, starts + length] = log_softmax(scores.array[:, 0], -1)
        tags, heads = network.tags(read).array[:, 0], network.heads(read).array[0]
        return Opinions(labels, log_softmax(tags, -1), log_softmax(heads, -1))

    def analyse(self, sentence: Sentence) -> Analysis:
        """A tag that you give is kept in the tree, but the network does not see it."""
        words, given = words_and_tags(sentence)
        said = self.opinions(words)
        tags = [tag or self.tags[own] for tag, own in zip(given, said.tags.argmax(1), strict=True)]
        chart = SpanChart(words, tags, self.labels, said.labels, *cky(said.labels))
        pairs, notices = list(zip(words, given, strict=True)), several_sentences(words)
        return Analysis(
            chart.tree(), chart.best().logprob, chart.events(), chart, self, pairs, notices
        )

    def dependencies_and_notices(self, sentence: Sentence) -> tuple[list[Dependency], list[str]]:
        tree, notices = self.tree_and_notices(sentence)
        return dependencies(tree, self.head_rules), notices

    def _state(self) -> State:
        weights = {name: value.array for name, value in self._network.weights.items()}
        return {
            "labels": self.labels,
            "tags": self.tags,
            "weights": weights,
            "encoder": self._fingerprint,
        }

    def _restore(self, state: State) -> None:
        self.labels, self.tags = list(map(tuple, state["labels"])), state["tags"]
        self._network, self._fingerprint = Network(state["weights"]), state["encoder"]
        vectors.encoder(self._fingerprint)


def chains(tree: Tree) -> dict[tuple[int, int], Chain]:
    """The labels over each span that has any, the highest first, without TOP."""
    found: dict[tuple[int, int], Chain] = {}
    for label, start, end in spans(tree)[:-1]:
        found[start, end] = (label, *found.get((start, end), ()))
    return found


def find_gradients(network: Network, words: Value, answers: list[np.ndarray]) -> None:
    """Those of −Σ log P(right answer). At a softmax it is P, less 1 for the right answer."""
    outputs = [network.tags(words), network.heads(words), *network.labels(words)]
    for scores, right in zip(outputs, answers, strict=True):
        is_right = right[..., None] == np.arange(scores.array.shape[-1])
        scores.gradient = softmax(scores.array, -1) - is_right
    backpropagate(outputs)


def cky(labels: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each span's best split, and the gain of the best phrases inside it.

    Begin with no phrase anywhere. A label then gains log P(label) − log P(∅).
    It does not depend on the labels below it, so a cell needs just one number.
    """
    size = len(labels) - 1
    own = labels.max(-1) - labels[..., NO_PHRASE].astype(float)
    splits, inside = np.zeros(own.shape, int), np.zeros(own.shape)
    for length in range(2, size + 1):
        start = np.arange(size - length + 1)[:, None]  # all these spans at once
        split, end = start + np.arange(1, length), start + length
        left = own[start, split] + inside[start, split]
        gains = left + own[split, end] + inside[split, end]
        splits[start, end] = start + 1 + gains.argmax(1, keepdims=True)
        inside[start, end] = gains.max(1, keepdims=True)
    return splits, inside


def _batches(trees: list[Tree]) -> Iterator[list[Tree]]:
    def length(tree: Tree) -> int:
        return len(tree.leaves())

    for size, group in groupby(sorted(trees, key=length), length):
        alike = list(group)
        parts = -(-len(alike) * size // BATCH)
        yield from (alike[part::parts] for part in range(parts))
