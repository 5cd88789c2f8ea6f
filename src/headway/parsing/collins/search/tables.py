"""A story and its counts as arrays, for the compiled search.

The tables are filled by asking the story itself (what may follow this frame? what is the distance
after that modifier?), so that the search follows any of the three models, with any settings.
"""

from collections.abc import Iterable, Iterator
from itertools import product
from typing import Any, NamedTuple

import numpy as np

from headway.parsing.collins import kernel
from headway.parsing.collins.backoff import BackOff
from headway.parsing.collins.backoff_levels import (
    CLASSES,
    FRAMES,
    GAP_DIRECTION,
    HEAD,
    MODIFIER,
    PRIOR,
    WORD,
    ParameterClass,
)
from headway.parsing.collins.choices import STOP, Choice, Frame, HeadChoices
from headway.parsing.collins.cky import NP_BONUS, TOP_BONUS
from headway.parsing.collins.search.keys import Table, hash_table, key, outcome_key, table_key, wrap
from headway.parsing.collins.search.records import FIELDS, FIXED, FRAME, LABEL, LEVEL, PLAN, records
from headway.parsing.collins.search.shortcuts import FREE_COMMAS, seen_outcomes
from headway.parsing.collins.search.states import CannotFollowError, automaton, first_state
from headway.parsing.collins.training.counts import OUTCOME
from headway.parsing.collins.training.rules import Rule, rule_label
from headway.trees.labels import (
    BASE_NP,
    GAP,
    TOP,
    TRACE,
    category,
    has_gap,
    with_complement,
    without_complement,
)
from headway.trees.lexicalised import LEFT, RIGHT
from headway.trees.punctuation import SEPARATORS

SIDES = (RIGHT, LEFT)  # in the order of the search


class Arrays(NamedTuple):
    """What the kernel calls `model`."""

    table: Table
    fixed: np.ndarray
    labels: np.ndarray
    categories: np.ndarray
    plans: np.ndarray
    frames: np.ndarray
    frame_options: np.ndarray
    levels: np.ndarray
    """By parameter class and state, from the most general level up."""
    may_stop: np.ndarray
    next_frame: np.ndarray
    next_state: np.ndarray
    links: np.ndarray
    """By category, side and head child, a row of `seen`."""
    seen: np.ndarray
    """By that row and label, whether such a modifier is tried."""


class Tables:
    """The arrays, and the labels, plans and frames that their numbers stand for.

    With `seen` the search tries only the heads, frames and modifiers that training saw together,
    by their `labels` or by their `tags` too. Given `rules`, each phrase must follow one of them.
    """

    def __init__(self, backoff: BackOff, seen: str | None, rules: Iterable[Rule] | None) -> None:
        self.backoff, self.outcomes, self.story, self.seen = (
            backoff,
            backoff.outcomes,
            backoff.story,
            seen,
        )
        self.labels = list(dict.fromkeys([TRACE, *self.outcomes.phrases, *self.outcomes.tags]))
        self.number = {label: number for number, label in enumerate(self.labels)}
        self.categories = self.outcomes.categories
        self.states, next_state = automaton(self.story, self.labels)
        self.frames: list[Frame] = list(self.outcomes.frames)
        self.frames += [(GAP, *frame) for frame in self.frames if self.outcomes.has_gaps]
        self._frame_number = {frame: number for number, frame in enumerate(self.frames)}
        self._frame_options = list(range(len(self.outcomes.frames)))
        self._seen_rules = rules is not None
        self.plans = sorted(self._plans(), key=self._child)
        self._children = np.array([self._child(plan) for plan in self.plans])
        plans = records(PLAN, map(self._plan, self.plans))
        pairs = backoff.counts.distinct(MODIFIER.table, (0, 1, 2, OUTCOME)) if seen else []
        links, seen_labels = self._seen_labels(pairs)
        members = [*_seen_tags(pairs if seen == "tags" else ()), *_rule_prefixes(rules or ())]
        self.arrays = Arrays(
            table=hash_table(backoff, members),
            fixed=records(FIXED, [self._fixed()]),
            labels=records(LABEL, map(self._label, self.labels)),
            categories=np.array([key("outcome", name) for name in [*self.categories, None]]),
            plans=plans,
            frames=records(FRAME, map(self._frame, self.frames)),
            frame_options=np.array(self._frame_options, np.int32),
            levels=self._levels(),
            may_stop=np.array(
                [
                    [self.story.may_stop(side, state.distance, ()) for side in SIDES]
                    for state in self.states
                ],
                np.int8,
            ),
            next_frame=self._next_frames(),
            next_state=next_state,
            links=links,
            seen=seen_labels,
        )

    def _plans(self) -> Iterator[HeadChoices]:
        """Each way to open a phrase, with no head word yet. X and X-C share theirs."""
        for parent in dict.fromkeys(map(without_complement, self.outcomes.phrases)):
            plan = HeadChoices(parent, "", "", "")
            variants = [plan._replace(parent=label) for label in self._variants(parent) if label]
            heads = [head for v in variants for head in self._options(v, HEAD)]
            for head in dict.fromkeys(heads):
                for gap in self._options(plan._replace(head=head), GAP_DIRECTION) or [None]:
                    option = plan._replace(head=head, gap=gap)
                    child = self.story.head_label(option)
                    is_raised = self.story.punctuation and head in SEPARATORS
                    if child in self.number and not is_raised and (gap or not has_gap(parent)):
                        yield option

    def _variants(self, parent: str) -> list[str | None]:
        variants = parent, with_complement(parent)
        return [label if label in self.outcomes.phrases else None for label in variants]

    def _choice(self, plan: HeadChoices, parameter: ParameterClass) -> Choice | None:
        return next((c for c in self.story.plan_choices(plan) if c.parameter == parameter), None)

    def _options(self, plan: HeadChoices, parameter: ParameterClass) -> list[Any]:
        """The outcomes to try for one of a plan's choices; none if the story does not make it."""
        if not (choice := self._choice(plan, parameter)):
            return []
        return list(
            seen_outcomes(choice, self.backoff) if self.seen else self.outcomes.legal(choice)
        )

    def _uniform(self, plan: HeadChoices, parameter: ParameterClass) -> float:
        choice = self._choice(plan, parameter)
        return 1 / len(self.outcomes.legal(choice)) if choice else 1.0

    def _child(self, plan: HeadChoices) -> int:
        return self.number[self.story.head_label(plan)]

    def _plan(self, plan: HeadChoices) -> dict[str, Any]:
        variants, name = self._variants(plan.parent), category(plan.parent)
        first, last = zip(*(self._frame_range(plan, FRAMES[side]) for side in SIDES), strict=True)
        return {
            "parent": key("parent", name),
            "head": key("head", self.story.head_category(plan)),
            "category": self.categories.index(name),
            "labels": [self.number[label] if label else kernel.NOTHING for label in variants],
            "label_keys": [key("parent", label) for label in variants],
            "child": self._child(plan),
            "head_outcome": outcome_key(HEAD, plan.head),
            "head_uniform": self._uniform(plan, HEAD),
            "has_gap": has_gap(plan.parent),
            "gap_side": SIDES.index(plan.gap) if plan.gap in SIDES else kernel.NOTHING,
            "gap_outcome": outcome_key(GAP_DIRECTION, plan.gap),
            "gap_uniform": self._uniform(plan, GAP_DIRECTION),
            "has_frames": self._choice(plan, FRAMES[RIGHT]) is not None,
            "first_frame": first,
            "last_frame": last,
            "state": self.states.index(first_state(self.story, name)),
            "base": name == BASE_NP,
            "bonus": NP_BONUS * (name == "NP"),
            "free_commas": name in FREE_COMMAS,
            "rule": self._seen_rules and key("rule", (name, self._rule_label(plan.head))),
        }

    def _frame_range(self, plan: HeadChoices, parameter: ParameterClass) -> tuple[int, int]:
        """Where a side's frames stand in `frame_options`, which opens with all of them."""
        options = [self._frame_number[frame] for frame in self._options(plan, parameter) or [()]]
        if options == self._frame_options[: len(options)]:
            return 0, len(options)
        self._frame_options += options
        return len(self._frame_options) - len(options), len(self._frame_options)

    def _rule_label(self, label: str) -> str | None:
        return rule_label(label, is_tag=label not in self.outcomes.phrases)

    def _label(self, label: str) -> dict[str, Any]:
        number, in_rule = self.number[label], self._rule_label(label)
        is_phrase = label in self.outcomes.phrases
        return {
            "category": [*self.categories, None].index(category(label) if is_phrase else None),
            "modifier": key("modifier", label),
            "head": key("head", label.removesuffix(GAP)),
            "rule": key("rule", in_rule) if in_rule else 0,
            "plans": self._children.searchsorted([number, number + 1]),
            "separator": label in SEPARATORS,
            "may_be_root": not is_phrase or label in self.outcomes.roots.phrases,
        }

    def _frame(self, frame: Frame) -> dict[str, Any]:
        legal = [self.outcomes.modifiers(frame, stop and not frame) for stop in (False, True)]
        return {
            "key": key("frame", frame),
            "outcome": key("outcome", frame),
            "with_gap": self._frame_number.get((GAP, *frame), kernel.NOTHING),
            "uniform": [1 / max(len(modifiers), 1) for modifiers in legal],
        }

    def _levels(self) -> np.ndarray:
        classes = [(p, self.backoff.fields(p)[::-1]) for p in CLASSES.values()]
        depth = max(len(levels) for _, levels in classes)
        array = np.zeros((len(classes), len(self.states), depth), LEVEL)
        symbol = self.backoff.counts.symbol
        states = [[("distance", distance), *features] for distance, features in self.states]
        for row, (parameter, levels) in enumerate(classes):
            for number, level in enumerate(levels):
                own = array[row, :, number]
                own["keeps"] = [-(field in level) for field in FIELDS]
                own["nested"] = all(set(level) <= set(later) for later in levels[number:])
                kept = (sum(key(k, symbol(v)) for k, v in state if k in level) for state in states)
                own["key"] = [wrap(table_key(parameter) + part) for part in kept]
        return array

    def _fixed(self) -> dict[str, Any]:
        return {
            "word": table_key(WORD),
            "word_uniform": 1 / len(self.outcomes.words),
            "top": key("parent", TOP),
            "root_uniform": 1 / len(self.outcomes.roots),
            "frame_uniform": 1 / len(self.outcomes.frames),
            "sides": [key("side", side) for side in SIDES],
            "top_bonus": TOP_BONUS,
            "prior": table_key(PRIOR),
            "stop": outcome_key(MODIFIER, STOP),
            "seen_tags": key("table", "seen") if self.seen == "tags" else 0,
            "seen_rules": self._seen_rules,
        }

    def _next_frames(self) -> np.ndarray:
        """By whether the parent has a gap, by frame and by label."""
        plans = [HeadChoices(parent, "", "", "") for parent in ("X", "X" + GAP)]
        numbers = [self._next_frame(*case) for case in product(plans, self.frames, self.labels)]
        return np.array(numbers, np.int16).reshape(2, len(self.frames), len(self.labels))

    def _next_frame(self, plan: HeadChoices, frame: Frame, label: str) -> int:
        no_trace = label == TRACE and not self.outcomes.has_gaps
        if no_trace or not self.story.may_take(plan, frame, label):
            return kernel.NOTHING
        if (rest := self.story.use_up(frame, label)) not in self._frame_number:
            raise CannotFollowError(f"its use_up makes a new frame, {rest!r:.60}")
        return self._frame_number[rest]

    def _seen_labels(self, pairs: list[tuple[Any, ...]]) -> tuple[np.ndarray, np.ndarray]:
        """`links` and `seen`. Row 0 is for a link that training never saw."""
        rows = {link: row for row, link in enumerate(dict.fromkeys(p[:3] for p in pairs), start=1)}
        seen = np.full((len(rows) + 1, len(self.labels)), not self.seen)
        for parent, side, head, outcome in pairs:
            if outcome != STOP:
                seen[rows[parent, side, head], self.number[outcome[0]]] = True
        heads = [label.removesuffix(GAP) for label in self.labels]
        links = [rows.get(link, 0) for link in product(self.categories, SIDES, heads)]
        return np.array(links, np.uint32).reshape(-1, len(SIDES), len(heads)), seen


def _seen_tags(pairs: Iterable[tuple[Any, ...]]) -> Iterator[int]:
    """A key for each (parent, side, head, modifier with its tag) that training saw."""
    for *link, outcome in pairs:
        context = key("table", "seen") + sum(map(key, MODIFIER.fields, link))
        yield wrap(context + outcome_key(MODIFIER, outcome))


def _rule_prefixes(rules: Iterable[Rule]) -> Iterator[int]:
    """A key for each stage of building each rule, computed as the kernel does."""
    stop = outcome_key(MODIFIER, STOP)
    for rule in rules:
        state = key("rule", (rule.parent, rule.head))
        right, left = ([key("rule", label) for label in side] for side in (rule.right, rule.left))
        yield state
        for step in (*right, stop, *left, stop):
            yield (state := wrap(state * kernel.MIX + step))
