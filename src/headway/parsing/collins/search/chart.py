"""One run of the compiled search, and the chart that it leaves."""

import math
from collections.abc import Callable, Sequence
from functools import cached_property, lru_cache
from itertools import islice
from typing import Any, NamedTuple

import numpy as np

from headway.parsing.chart import Chart, Item
from headway.parsing.collins import kernel
from headway.parsing.collins.advice import modifiers_of
from headway.parsing.collins.backoff import BackOff
from headway.parsing.collins.choices import Frame
from headway.parsing.collins.cky import TOP_BONUS
from headway.parsing.collins.derivations.events import Event
from headway.parsing.collins.kernel import FINISHED, LEFT, NOTHING, RIGHT, THE_TRACE
from headway.parsing.collins.search.items import HeadedItem, Progress, open_label
from headway.parsing.collins.search.keys import ENTRY, key
from headway.parsing.collins.search.records import ITEM, PROGRESS, TOKEN, WAY
from headway.parsing.collins.search.shortcuts import Limits, Token
from headway.parsing.collins.search.steps import open_plan, steps
from headway.parsing.collins.search.tables import SIDES, Tables
from headway.trees import Tree
from headway.trees.gaps import TRACE_WORD
from headway.trees.labels import BAR, GAP, TRACE, penn_category
from headway.trees.lexicalised import Node

# Room for items and for those of one cell. A search that outgrows the last is given up.
_SIZES = [(1 << 17, 1 << 13), (1 << 21, 1 << 19)]


class Way(NamedTuple):
    """One way to build an item."""

    score: float
    parts: list[Any]
    """From left to right: the numbers of items, and the marks that make a tree of them."""


class Workspace(NamedTuple):
    """What the kernel calls `chart`."""

    tokens: np.ndarray
    prior: np.ndarray
    mask: np.ndarray
    pauses: np.ndarray
    required: np.ndarray
    accepted: np.ndarray
    """For each span in `required`, the categories that will do."""
    head_factors: np.ndarray
    phrase_factors: np.ndarray
    progress: np.ndarray
    cells: np.ndarray
    """Where each phase of a cell starts in `kept` and where the last ends; then its `items`."""
    items: np.ndarray
    kept: np.ndarray
    slots: np.ndarray
    ways: np.ndarray
    memory: np.ndarray
    """Figures that were worked out for this sentence. A new one may take an old one's place."""


class LexicalisedChart(Chart):
    """Items read `VP(bought,VBD)`. An open one has `…` on the side that is taking modifiers.

    `logprob` is the best tree's, with the root's events and any advice included. `complete` is
    False if the search ran out of room or of work. `size` is the number of items that it kept.
    """

    def __init__(
        self, backoff: BackOff, tables: Tables, tokens: Sequence[Token], limits: Limits
    ) -> None:
        self.backoff, self.tokens, self.limits = backoff, tokens, limits
        self._tables, self._tokens = tables, [Token(TRACE_WORD, TRACE, NOTHING, 1, False), *tokens]
        self.words = list({token.position: token.word for token in tokens}.values())
        self.beam, self.has_frames = limits.beam, len(backoff.outcomes.frames) > 1
        for size, slots in _SIZES:
            self._space = space = self._workspace(size, slots)
            space.progress["work"] = limits.work
            self.complete = kernel.fill_chart(tables.arrays, space)
            if not space.progress["full"]:
                break
        (state,) = space.progress
        self._items, self._root = space.items[: state["size"]], int(state["root"])
        self.logprob, self.size = float(state["logprob"]), int(state["kept"])

    def _workspace(self, size: int, slots: int) -> Workspace:
        length, known, advice = len(self.words), self._tables.story.known, self.limits.advice
        tokens = [
            (
                *_keys(word, tag, known(word)),
                *(share, advice.on_tag(position, tag), position, self._tables.number[tag], comma),
            )
            for word, tag, position, share, comma in self._tokens
        ]
        state, items = np.zeros(1, PROGRESS), np.empty(size, ITEM)
        state["beam"] = math.log(self.beam) if self.beam else math.inf
        state["size"], state["root"], state["logprob"] = 1, NOTHING, -math.inf
        items[THE_TRACE] = 0
        items["phase"][THE_TRACE], items["back"][THE_TRACE] = FINISHED, NOTHING
        required, categories = self.limits.required, self._tables.categories
        accepted = [[is_called(name, span.label) for name in categories] for span in required]
        return Workspace(
            tokens=np.array(tokens, TOKEN),
            prior=np.zeros((len(tokens), len(self._tables.categories) + 1)),
            mask=self.limits.mask,
            pauses=self.limits.pauses,
            required=np.array([span[1:] for span in required], np.int32).reshape(-1, 2),
            accepted=np.array(accepted, bool).reshape(len(required), len(categories)),
            head_factors=advice.heads,
            phrase_factors=advice.phrases,
            progress=state,
            cells=np.zeros((length, length + 1, 6), np.int32),
            items=items,
            kept=np.empty(size, np.uint32),
            slots=np.zeros(slots, np.uint32),
            ways=np.empty(4 * size * self.limits.all_ways, WAY),
            memory=np.zeros(1 << min(18, (8 * len(tokens) ** 2).bit_length()), ENTRY),
        )

    def cell(self, start: int, end: int) -> list[Item]:
        first, last = self._space.cells[start, end, -2:]
        order = np.argsort(-self._items["inside"][first:last], kind="stable") + first
        return [self._item(number) for number in order.tolist()]

    def children(self, item: Item) -> list[Item]:
        record = self._items[item.key]
        numbers = [n for n in (record["back"], record["modifier"]) if n > THE_TRACE]
        return sorted((self._item(int(n)) for n in numbers), key=lambda child: child.start)

    def subtree(self, item: Item) -> Tree:
        return self.node(item).tree(heads=True)

    def best(self) -> Item | None:
        return None if self._root == NOTHING else self._item(self._root)

    def count(self, start: int, end: int) -> int:
        """How many items a cell kept."""
        return int(self._space.cells[start, end, FINISHED + 1] - self._space.cells[start, end, 0])

    cell_size = count

    def leader(self, start: int, end: int) -> Item | None:
        """The kept item of highest merit, which is a finished one if there are any."""
        first, _, finished, last = self._space.cells[start, end, : FINISHED + 2]
        numbers = self._space.kept[finished if finished < last else first : last]
        if not len(numbers):
            return None
        return self._item(int(numbers[self._items["merit"][numbers].argmax()]))

    def best_merit(self, start: int, end: int) -> float:
        """The highest merit in a cell, from which the beam is measured."""
        first, last = self._space.cells[start, end, -2:]
        return float(self._items["merit"][first:last].max(initial=-math.inf))

    def beam_at(self, start: int, end: int) -> float:
        """The beam in one cell. It is wider over the whole sentence."""
        is_top = end - start == len(self.words)
        return (self.beam or math.inf) * (round(math.exp(TOP_BONUS)) if is_top else 1)

    def log_prior(self, category: str, position: int, tag: str) -> float:
        """The prior of any phrase that the word at a position heads."""
        token = [(t.position, t.tag) for t in self._tokens].index((position, tag))
        return float(self._space.prior[token, self._tables.categories.index(category)])

    def allowed(self, start: int, end: int) -> list[str]:
        """The categories that the mask lets into a cell, open or finished."""
        flags = self.limits.mask[start, end].any(axis=1)
        return [name for name, flag in zip(self._tables.categories, flags, strict=True) if flag]

    def progress(self, item: Item) -> Progress | None:
        """The state of an open item."""
        return None if item.finished else self._progress(self._items[item.key])

    def events(self, item: Item) -> list[Event]:
        """The events of an item's own phrase so far, in the order of the search.

        Multiplied by the inside probabilities of the phrase's children, and by what it was
        `advised`, they give the item's.
        """
        history, phrase = self._history(item), self.node(item)
        if not history:
            return []
        frames: dict[str, Frame] = {}
        for record in history[: -1 if item.finished else None]:
            side, _, frame, *_ = self._progress(record)
            frames.setdefault(f"{side}_frame", tuple(entry for entry in frame if entry != GAP))
        plan = self._tables.plans[history[0]["plan"]]
        plan = plan._replace(parent=phrase.label, tag=phrase.tag, word=phrase.word, **frames)
        plan = plan if item.finished else open_plan(self.backoff, plan)
        taken = islice(steps(self._tables.story, phrase, plan), len(history))
        return [Event(c, self.backoff.estimate(c)) for step in taken for c in step.choices]

    def advised(self, item: Item) -> float:
        """The logarithm of the factors that an item's own phrase has had so far."""
        phrase, advice = self.node(item), self.limits.advice
        heads = [advice.heads[m.position, phrase.position] for m in modifiers_of(phrase)]
        return sum(heads) + (advice.on_phrase(phrase) if item.finished and phrase.children else 0)

    def parts(self, item: Item) -> list[Item]:
        """The finished items that an item's phrase holds so far, from left to right."""
        history = self._history(item)
        numbers = [record["back"] for record in history[:1]]
        numbers += [record["modifier"] for record in history if record["modifier"] > THE_TRACE]
        return sorted((self._item(int(n)) for n in numbers), key=lambda part: part.start)

    def _history(self, item: Item) -> list[np.void]:
        """Each stage of an item's phrase, from its opening. A word's tag has none."""
        history = [self._items[item.key]]
        if history[0]["back"] == NOTHING:
            return []
        while (earlier := self._items[history[-1]["back"]])["phase"] != FINISHED:
            history.append(earlier)
        return history[::-1]

    def fragment(self, start: int, end: int) -> tuple[float, Item] | None:
        """The likeliest finished item over a span that has no gap to fill, with its merit."""
        first, last = self._space.cells[start, end, FINISHED : FINISHED + 2]
        numbers = self._space.kept[first:last]
        numbers = numbers[self._tables.arrays.labels["may_be_root"][self._items["label"][numbers]]]
        if not len(numbers):
            return None
        best = int(numbers[self._items["merit"][numbers].argmax()])
        return float(self._items["merit"][best]), self._item(best)

    def ways(self, number: int | None) -> list[Way]:
        """With `all_ways`, the ways to build an item, or with None the whole tree, best first."""
        ways = self._ways_by_item
        wanted = NOTHING if number is None else number
        own = ways[slice(*self._way_items.searchsorted([wanted, wanted + 1]))].tolist()
        return sorted((self._way(*way) for way in own), key=lambda way: -way.score)

    @cached_property
    def _ways_by_item(self) -> np.ndarray:
        ways = self._space.ways[: self._space.progress["ways"][0]]
        return ways[np.argsort(ways["item"], kind="stable")]

    @cached_property
    def _way_items(self) -> np.ndarray:
        return self._ways_by_item["item"].astype(np.int64)

    def _way(self, weight: float, number: int, back: int, modifier: int) -> Way:
        items = self._items
        score = weight + sum(items["inside"][part] for part in (back, modifier) if part != NOTHING)
        phase, added = items["phase"][number], ("trace",) if modifier == THE_TRACE else modifier
        if number == NOTHING:
            return Way(score, [back])
        if back == NOTHING:
            return Way(score, [("word", *self._tokens[items["head"][number]][:2])])
        if phase == FINISHED:
            label = self._label(number)
            return Way(score, [("open", label), back, ("close", label)])
        if modifier != NOTHING:
            return Way(score, [added, back] if phase == LEFT else [back, added])
        return Way(score, [("head",), back] if phase == RIGHT else [back])

    def node(self, item: Item, offset: int = 0) -> Node:
        """The lexicalised tree that an item stands for, with `offset` added to its positions."""
        return self._node(item.key, offset)

    def _node(self, i: int, offset: int) -> Node:
        back, modifier, phase, head = self._columns
        if back(i) == NOTHING:
            word, tag, position, _, _ = self._tokens[head(i)]
            return Node.token(word, tag, position + offset)
        label, sides = self._label(i), ([], [])  # type: str, tuple[list[Node], list[Node]]
        i = back(i) if phase(i) == FINISHED else i
        while (side := phase(i)) != FINISHED:
            if (added := modifier(i)) == THE_TRACE:
                edge = int(self._items["start" if side == LEFT else "end"][i])
                sides[side].append(Node.token(TRACE_WORD, TRACE, edge + offset))
            elif added != NOTHING:
                sides[side].append(self._node(added, offset))
            i = back(i)
        children = [*sides[LEFT], self._node(i, offset), *reversed(sides[RIGHT])]
        return Node.phrase(label, children, len(sides[LEFT]))

    @cached_property
    def _columns(self) -> list[Callable[[int], int]]:
        """Reading a number from a column is far quicker than from a record."""
        return [self._items[field].item for field in ("back", "modifier", "phase", "head")]

    def _label(self, number: int) -> str:
        if self._items["phase"].item(number) == FINISHED:
            return self._tables.labels[self._items["label"].item(number)]
        return self._tables.plans[self._items["plan"].item(number)].parent

    def _item(self, number: int) -> HeadedItem:
        record = self._items[number]
        word, tag, *_ = self._tokens[record["head"]]
        label, finished = f"{self._label(number)}({word},{tag})", record["phase"] == FINISHED
        if not finished:
            label = open_label(label, self._progress(record))
        span, score = (int(record["start"]), int(record["end"])), float(record["inside"])
        return HeadedItem(
            *(label, *span, score, bool(finished), bool(record["kept"]), number),
            word=word,
            tag=tag,
            log_prior=float(record["merit"]) - score,
            bonus=math.exp(record["bonus"]),
        )

    def _progress(self, record: np.void) -> Progress:
        plan, frame = self._tables.plans[record["plan"]], self._tables.frames[record["frame"]]
        distance, features = self._tables.states[record["state"]]
        neighbour = self._tokens[record["anchor"]].word
        return Progress(
            SIDES[record["phase"]], plan.head, frame, plan.gap, distance, neighbour, features
        )


@lru_cache(maxsize=1 << 14)
def _keys(word: str, tag: str, known: str) -> tuple[int, ...]:
    """The first fields of a `TOKEN`, which are the same in any sentence."""
    keys = key("tag", tag), key("word", word), key("modifier tag", tag), key("outcome", known)
    return *keys, Node.token(word, tag, 0).contains_verb


def is_called(label: str, name: str) -> bool:
    """Will a phrase with this label have that name in the tree that the parser returns?"""
    return penn_category(label) == penn_category(name) and BAR not in label
