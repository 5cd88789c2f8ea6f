"""Chunking with finite-state transducers that are learned by merging states (Thollard 2001).

1. Write each training sentence as a string of `tag:label` symbols. Words are not used.
2. Build the automaton that accepts just those strings: their prefix tree (`automaton.py`).
3. For each α, merge states while the price of a state saved stays under α (`merging.py`).
4. Smooth each automaton, and find its likeliest path that reads a sentence's tags (`smoothing.py`).
5. The automata vote on each word's label. A tie goes to the earliest α.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from math import log
from typing import TYPE_CHECKING, Any

import numpy as np

from headway.chunking.chunker import remembered
from headway.chunking.learners.explaining import and_more
from headway.chunking.learners.fst.automaton import END, Automaton, PrefixTree, Symbol, spelled
from headway.chunking.learners.fst.reasons import Count, Frame, Reading, Readings, Transition
from headway.chunking.learners.fst.smoothing import BACKOFF_LEVELS, Transducer
from headway.chunking.sentences import Tagged, Tokens, tagged
from headway.chunking.tagger import TaggingChunker
from headway.errors import LimitError, require, require_choice, require_number
from headway.progress import bar
from headway.storage import State

if TYPE_CHECKING:
    from headway.chunking.learners.fst.merging import Merger

MAX_AUTOMATA, MAX_REPLAYED = 25, 500


class FST(TaggingChunker):
    """Probabilistic automata over parts of speech and labels, one for each of `alphas`, which vote.

    An α is the most that a merge may cost, in bits of the training data's likelihood for each state
    that it saves. `merge="alike"` merges only states that the same symbol leads to, and "any" lifts
    that limit.
    """

    def __init__(
        self,
        *,
        alphas: Sequence[float] | float = (4.0, 4.5, 3.5, 5.0, 3.0),
        merge: str = "alike",
        scheme: str = "iob2",
        direction: str = "forward",
    ) -> None:
        super().__init__(scheme=scheme, direction=direction)
        require_choice("merge", merge, ("alike", "any"))
        self.alphas = _checked(alphas)
        self.merge = merge

    @property
    def prefix_states(self) -> int:
        """How many states there were before any merging."""
        self._require_fitted()
        return self._tree.states

    def replay(self, alpha: float | None = None, sentence: Tokens = ()) -> list[Frame]:
        """Each step from a small sample's prefix tree to its automaton, by default the first.

        Each frame also has the best path, at that step, of a `sentence` of (word, tag) pairs.
        """
        from headway.chunking.learners.fst.replay import frames

        self._require_fitted()
        alpha = self.alphas[0] if alpha is None else alpha
        require_number("alpha", alpha, 0, whole=False)
        if self._tree.states > MAX_REPLAYED:
            raise LimitError(
                f"the prefix tree has {self._tree.states:,} states, and the limit for a replay is "
                f"{MAX_REPLAYED}: train on fewer sentences"
            )
        given = self._as_read(self._seen(tagged(sentence)))

        def read(automaton: Automaton) -> list[Transition]:
            transducer = Transducer(automaton, self._tree.symbol, self._symbols)
            [path] = transducer.best_paths([self._choices(given)])
            return _transitions(transducer, path, self._symbols)

        return frames(self._merger(alpha), self._symbols, read if given.words else lambda _: [])

    def _learn(self, sentences: list[Tagged], labels: list[list[str]]) -> None:
        def strings() -> Iterator[Iterator[Symbol]]:
            for sentence, answers in zip(sentences, labels, strict=True):
                yield zip(sentence.tags, answers, strict=True)

        seen = Counter(symbol for string in strings() for symbol in string)
        tags = Counter(tag for sentence in sentences for tag in sentence.tags)
        self._symbols = [("", ""), *sorted(seen, key=lambda s: (-tags[s[0]], s[0], -seen[s]))]
        ids = {symbol: number for number, symbol in enumerate(self._symbols)}
        self._tree = PrefixTree.of([ids[symbol] for symbol in string] for string in strings())
        with bar("Training FST", len(self.alphas) * (self._tree.states - 1)) as done:
            self._keep([self._merged(alpha, done) for alpha in self.alphas])

    def _merger(self, alpha: float) -> "Merger":
        from headway.chunking.learners.fst.merging import Merger

        symbols = self._tree.symbol
        return Merger(self._tree, symbols if self.merge == "alike" else 0 * symbols, alpha)

    def _merged(self, alpha: float, done: Any) -> Automaton:
        merger, merges, bits = self._merger(alpha), 0, 0.0
        for move in merger.moves():
            lost, settled = move.costs[-1].tolist() if move.red >= 0 else (0.0, 1)
            merges, bits = merges + (move.red >= 0), bits + lost
            done.update(int(settled))
        automaton = merger.automaton()
        size = {"states": len(automaton.states), "arcs": len(automaton.source), "merges": merges}
        divergence = bits / int(self._tree.visits[0])
        self.history.append({"alpha": alpha, **size, "divergence": divergence})
        return automaton

    def _keep(self, automata: list[Automaton]) -> None:
        self._automata = automata
        self._transducers = [Transducer(a, self._tree.symbol, self._symbols) for a in automata]
        self._ranges: dict[str, tuple[int, int]] = {}  # a tag's symbols are neighbours
        for number, (tag, _) in enumerate(self._symbols[1:], start=1):
            self._ranges[tag] = self._ranges.get(tag, (number,))[0], number + 1

    def _paths(self, sentences: list[Tagged]) -> list[list[list[int]]]:
        """`paths[automaton][sentence][word]`: a symbol."""
        ranges = list(map(self._choices, sentences))
        return [transducer.best_paths(ranges) for transducer in self._transducers]

    def _choices(self, sentence: Tagged) -> list[tuple[int, int]]:
        """The range of symbols that each word may be."""
        commonest = next(iter(self._ranges.values()))
        return [self._ranges.get(tag, commonest) for tag in sentence.tags]

    def _label(self, sentences: list[Tagged]) -> list[list[str]]:
        return [
            [self._symbols[max(votes, key=votes.count)][1] for votes in zip(*paths, strict=True)]
            for paths in zip(*self._paths(sentences), strict=True)
        ]

    @remembered
    def _walks(self, sentence: Tagged) -> list[list[Transition]]:
        """Each automaton's best path through one sentence, its end included."""
        pairs = zip(self._transducers, self._paths([sentence]), strict=True)
        return [_transitions(one, [*path, END], self._symbols) for one, [path] in pairs]

    def _label_one(self, sentence: Tagged) -> list[str]:
        said = ([step.label for step in steps[:-1]] for steps in self._walks(sentence))
        return [max(votes, key=votes.count) for votes in zip(*said, strict=True)]

    def _justify(self, sentence: Tagged, position: int, facts: dict[str, Any]) -> Readings:
        readings = []
        for alpha, steps in zip(self.alphas, self._walks(sentence), strict=True):
            logprob = sum(log(step.probability) for step in steps)
            readings.append(Reading(alpha, steps[position].label, steps[:-1], logprob))
        tally = dict(Counter(reading.label for reading in readings).most_common())
        is_seen = sentence.tags[position] in self._ranges
        return Readings(**facts, step=position, readings=readings, tally=tally, is_seen=is_seen)

    def _describe(self, limit: int) -> str:
        sizes = ", ".join(f"{row['states']:,} (α = {row['alpha']:g})" for row in self.history)
        source, symbol, target, counts = self._automata[0]
        visits = np.bincount(source, counts)
        lines = [
            f"States: {self._tree.states:,} in the prefix tree, merged to {sizes}",
            f"The busiest arcs for α = {self.alphas[0]:g}, which starts in state 0:",
        ]
        for arc in np.argsort(-counts, kind="stable")[:limit]:
            arrow = f"{source[arc]} --{spelled(self._symbols[symbol[arc]])}--> {target[arc]}"
            lines.append(f"{arrow}  ({counts[arc]:,} of {visits[source[arc]]:,.0f})")
        return "\n".join(lines + and_more(len(counts), limit))

    def _state(self) -> State:
        return super()._state() | {
            "symbols": self._symbols,
            "prefix_tree": self._tree._asdict(),
            "automata": [automaton._asdict() for automaton in self._automata],
        }

    def _restore(self, state: State) -> None:
        super()._restore(state)
        self._symbols = [(tag, label) for tag, label in state["symbols"]]
        self._tree = PrefixTree(**state["prefix_tree"])
        self._keep([Automaton(**arrays) for arrays in state["automata"]])


def _checked(alphas: Any) -> tuple[float, ...]:
    listed = list(alphas) if isinstance(alphas, list | tuple | range | np.ndarray) else [alphas]
    require(listed, "alphas must have at least one number")
    if len(listed) > MAX_AUTOMATA:
        raise LimitError(f"alphas has {len(listed):,} numbers, and the limit is {MAX_AUTOMATA}")
    for alpha in listed:
        require_number("alphas", alpha, 0, whole=False)
    return tuple(map(float, listed))


def _transitions(
    transducer: Transducer, path: list[int], symbols: list[Symbol]
) -> list[Transition]:
    steps, state = [], 0
    for symbol in path:
        levels = zip(BACKOFF_LEVELS, transducer.levels(state, symbol), strict=True)
        counts = [Count(memory, x.seen, x.visits, x.probability) for memory, x in levels]
        target = transducer.follow(state, symbol)
        source_name, target_name = transducer.names[[state, target]].tolist()
        tag, label = symbols[symbol]
        p, rivals = counts[0].probability, _rivals(transducer, state, tag, symbols)
        steps.append(Transition(source_name, tag, label, target_name, p, counts, rivals))
        state = target
    return steps


def _rivals(
    transducer: Transducer, state: int, tag: str, symbols: list[Symbol]
) -> dict[str, float]:
    same_tag = ((number, symbol[1]) for number, symbol in enumerate(symbols) if symbol[0] == tag)
    found = {label: transducer.levels(state, number)[0].probability for number, label in same_tag}
    return dict(sorted(found.items(), key=lambda rival: -rival[1]))
