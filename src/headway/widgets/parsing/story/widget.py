"""The story widget: a tree grows event by event, and each event opens into its counts."""

from collections.abc import Sequence
from itertools import accumulate

from headway.drawing.canvas import ACCENT, FAINT, TINT, Canvas
from headway.drawing.text import text_width
from headway.drawing.trees import tree_picture
from headway.errors import require
from headway.parsing.collins.derivations.events import Event, shown
from headway.parsing.collins.parser import CollinsParser
from headway.trees import Tree
from headway.trees.gaps import carries_gap
from headway.trees.labels import GAP, TOP, TRACE
from headway.trees.lexicalised import Node
from headway.widgets.core.base import Data
from headway.widgets.core.formatting import probability, product
from headway.widgets.core.lexicalised import node_numbers, with_head_words
from headway.widgets.core.payloads import tree_data
from headway.widgets.parsing.events.advice import factor_data
from headway.widgets.parsing.events.derivations import DerivationWidget, Source
from headway.widgets.parsing.events.estimates import default_event, has_frames
from headway.widgets.parsing.events.narration import as_plain, is_in_base_np, level_said, said
from headway.widgets.parsing.events.verdicts import total
from headway.words import spelt

_WIDEST_WITH_HEADS = 780  # a wider tree leaves its head words to the thick branches
_PICTURED, _PICTURED_WHOLE = 8, 30  # events of a long story, and the length of a short one
_BAR = 80


def story(
    model: CollinsParser,
    sentence_or_tree: Source,
    levels: bool = True,
    *,
    formulas: bool = True,
    phrases: str | Sequence[str] = (),
) -> "StoryWidget":
    """Watch one of Collins' models generate a tree, event by event, with its running probability.

    A sentence is parsed first. A tree, or its brackets, is taken as it is. Click on a node to list
    its events, on an event for its back-off levels, and on a level for the sentences it counted.

    `levels=False` keeps the events shut. `formulas=False` leaves English and counts alone: no
    notation, distance, λ or sliders. The widget's `events` are those now on show. If the model
    weighs a tagger or other advisers, their `factors` stand apart, below the story.

    `phrases` are labels, such as "VP" or "NP(stake)". If the tree has them, the story opens at the
    first, and its still picture lists the events of each.
    """
    labels = [phrases] if isinstance(phrases, str) else phrases
    are_labels = isinstance(labels, Sequence) and all(isinstance(x, str) for x in labels)
    require(are_labels, f"phrases are labels such as 'VP', not {phrases!r:.40}")
    widget = StoryWidget(model, levels=levels, formulas=formulas, phrases=list(labels))
    widget.begin(sentence_or_tree)
    return widget


class StoryWidget(DerivationWidget):
    view, title = "story", "The story of a tree"

    def drawn(self, events: list[Event]) -> Data:
        root = _root(events)
        places = node_numbers(root, first=1)  # TOP is 0
        rows = self.offer(self._parser, events)
        running = accumulate(event.logprob for event in events)
        for row, event, logprob in zip(rows, events, running, strict=True):
            row["running"] = probability(logprob)
            row["state"] = _state(self._parser, event)
            row["phrase"] = places[event.phrase] if event.phrase else 0
            row["makes"] = [places[node] + below for node, below in _made(event)]
            row["stops"] = None if event.child else event.context["side"]
        return {
            "tree": _tree(root, places),
            "events": rows,
            "advice": self._advice(),
            "opening": [places[phrase] for phrase in _named(root, self.options["phrases"])],
        }

    def _advice(self) -> Data | None:
        """The factors, which are no part of the story, and the score that they lead to."""
        if not (self._analysis and self.factors):
            return None
        is_tagger = all(factor.kind == "tag" for factor in self.factors)
        return {
            "whose": "tagger’s" if is_tagger else "advisers’",
            "factors": list(map(factor_data, self.factors)),
            "product": product(total(self.factors)),
            "score": product(self._analysis.score),
        }

    def picture(self) -> str:
        rows, opening = self.data["events"], self.data["opening"]
        tree = _written(_root(self.events), heads=self.data["tree"]["has_heads"])
        canvas = tree_picture(tree, opening)
        places = [i for phrase in opening for i, row in enumerate(rows) if row["phrase"] == phrase]
        first = rows if len(rows) <= _PICTURED_WHOLE else rows[:_PICTURED]
        canvas.paste(self._listing([rows[i] for i in places] or first), 0, canvas.height + 30)
        if self.options["levels"]:
            event = default_event([self.events[i] for i in places] or self.events)
            canvas.paste(_levels_picture(event), 0, canvas.height + 30)
        return canvas.svg("The story of: " + self.data["sentence"]["text"])

    def _listing(self, listed: list[Data]) -> Canvas:
        """Some events, each with its probability and the state that it finds, and the total."""
        canvas, rows, y = Canvas(), self.data["events"], 0
        indent = max(text_width(row["probability"], 13) for row in listed) + 14
        for row in listed:
            canvas.text(0, y, row["probability"], ACCENT, 13, centred=False)
            canvas.text(indent, y, as_plain(row["said"]), size=13, centred=False)
            if row["state"] and self.options["formulas"]:
                state = "; ".join(f"{name}: {value}" for name, value in row["state"])
                canvas.text(indent + 12, y := y + 15, state, FAINT, 12, centred=False)
            y += 20
        ending = f"{len(rows)} events in all, whose product is {rows[-1]['running']}."
        canvas.text(indent, y, ending, FAINT, 13, centred=False)
        if advice := self.data["advice"]:
            score = f"× {advice['product']} for the {advice['whose']} factors = {advice['score']}."
            canvas.text(indent, y + 20, score, FAINT, 13, centred=False)
        return canvas


def _levels_picture(event: Event) -> Canvas:
    """One event, opened into the counts of its levels. A bar is the trust that a level gets."""
    canvas = Canvas()
    canvas.text(0, 0, as_plain(said(event)), size=13, bold=True, centred=False)
    for number, level in enumerate(event.estimate.levels):
        y, trust = 22 * (number + 1), event.estimate.mixture[number]
        canvas.box(0, y - 10, _BAR, 11, TINT)
        canvas.box(0, y - 10, _BAR * trust, 11, ACCENT)
        canvas.text(_BAR + 8, y, f"trust {trust:.0%}", ACCENT, 13, centred=False)
        cases = f"{level.count:,} of {level.total:,} in training"
        line = f"{as_plain(level_said(event, level))}: {cases}"
        canvas.text(_BAR + 84, y, line, size=13, centred=False)
    return canvas


def _named(root: Node, labels: list[str]) -> list[Node]:
    """For each label, the first phrase that has it, with or without its head word."""
    phrases: dict[str, Node] = {}
    for phrase in root.phrases():
        phrases.setdefault(phrase.label, phrase)
        phrases.setdefault(f"{phrase.label}({spelt(phrase.word)})", phrase)
    return [phrases[label] for label in labels if label in phrases]


def _root(events: list[Event]) -> Node:
    assert events[0].child is not None
    return events[0].child


def _written(root: Node, heads: bool) -> Tree:
    """The tree under TOP, with labels such as `VP(sold)` if `heads` is set."""
    return Tree(TOP, [with_head_words(root) if heads else root.tree()])


def _tree(root: Node, places: dict[Node, int]) -> Data:
    """The drawing, in which each phrase knows its head child and the place of its head word."""
    tree = tree_data(_written(root, heads=True))
    has_heads = tree["wide"]["width"] <= _WIDEST_WITH_HEADS
    tree = tree if has_heads else tree_data(_written(root, heads=False))
    nodes = tree["nodes"]
    for node, place in places.items():
        nodes[place] |= {"label": node.label, "word": places[_head_token(node)] + 1}
        if node.children:
            nodes[place]["head"] = spelt(node.word) if has_heads else None
            nodes[places[node.head_child]]["is_head"] = True
        elif node.label == TRACE:
            nodes[place + 1]["silent"] = True
    return tree | {"has_heads": has_heads}


def _head_token(node: Node) -> Node:
    return _head_token(node.head_child) if node.children else node


def _made(event: Event) -> list[tuple[Node, int]]:
    """What an event adds to the drawing: each a node, and 1 if it is the word below that node."""
    if event.child is None or event.kind not in ("root", "root word", "head", "modifier", "word"):
        return []
    child, token = event.child, _head_token(event.child)
    if event.kind == "head":
        return [(child, 0)]
    if event.kind.endswith("word"):
        return [(token, 1)]
    return [(child, 0), (token, int(child.label == TRACE))]


def _state(model: CollinsParser, event: Event) -> list[list[str]]:
    """The distance, frame and gap that a modifier or STOP finds, as names and values."""
    context = event.context
    if event.kind != "modifier":
        return []
    features = [[name, str(value)] for name, value in event.choice.context[-1]]
    if is_in_base_np(context):
        return features
    distance = str(context["distance"])
    if not model.adjacency:  # then the model takes every modifier for a far one
        distance = distance.removeprefix("not adjacent").removeprefix(", ")
    state = [["distance", distance]] if distance else []
    if has_frames(model):
        state.append(["frame", shown("frame", context["frame"])])
    if event.child and carries_gap(event.child.label):
        passed = "handed down" if GAP in context["frame"] else "starts here"
        state.append(["gap", "ends here" if event.child.label == TRACE else passed])
    elif GAP in context["frame"]:
        state.append(["gap", "still to place"])
    return state + features
