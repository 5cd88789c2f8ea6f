"""The plain data that the shared parts of the views draw: trees and sentences."""

from collections import Counter
from collections.abc import Iterable, Sequence

import nltk

from headway.drawing.layout import Node, branches, extent, layout
from headway.errors import LimitError
from headway.storage import Model
from headway.tagging import EncoderTagger, Tagger
from headway.trees import Span
from headway.trees.labels import NULL, index
from headway.widgets.core.base import Data
from headway.words import Sentence, spelt, words_and_tags

Tokens = list[tuple[str, str | None]]
"""Each word, with the tag that the student fixed for it or None."""

SIGNS = {"missing": "−", "extra": "+"}
"""What a view writes beside a bracket with each fault."""


def tree_data(tree: nltk.Tree, raw: bool = False) -> Data:
    """A tree laid out twice for `tree.js`. Each trace knows the phrase that it stands for."""
    nodes, narrow = layout(tree, raw=raw), layout(tree, narrow=True, raw=raw)
    numbered = {index(n.label): i for i, n in enumerate(nodes) if n.kind == "phrase"}
    drawn: list[Data] = [vars(node) | {"width": round(node.width)} for node in nodes]
    for node in drawn:
        del node["x"], node["y"], node["upright"]
        if node["parent"] is not None and nodes[node["parent"]].label == NULL:
            number = index(node["label"])
            node |= {"silent": True, "stands_for": numbered.get(number) if number else None}
    return {"nodes": drawn, "wide": _places(nodes), "narrow": _places(narrow)}


def scored_tree(tree: nltk.Tree, matched: list[Span], wrong: list[Span], fault: str) -> Data:
    """A tree whose scored phrases know their fate. Matches are numbered alike in both trees."""
    drawn, unmatched = tree_data(tree), Counter(wrong)
    pairs: list[Span | None] = [*matched]
    for node in drawn["nodes"]:
        span = Span(node["label"], node["start"], node["end"])
        if node["kind"] == "word":
            continue
        if span in pairs:
            node |= {"mark": "matched", "pair": pairs.index(span)}
            pairs[node["pair"]] = None
        elif unmatched[span]:
            node |= {"mark": fault, "sign": SIGNS[fault]}
            unmatched[span] -= 1
    return drawn


def _places(nodes: list[Node]) -> Data:
    width, height = extent(nodes)
    points = [(node.x, node.y) for node in nodes]
    return {"width": width, "height": height, "points": points, "branches": branches(nodes)}


def read_sentence(sentence: Sentence, limit: int) -> Tokens:
    """A sentence's tokens, if there are few enough to draw."""
    count = len(sentence.split()) if isinstance(sentence, str) else 0
    if count <= limit:  # or the library would refuse a huge text first, and name its own limit
        words, tags = words_and_tags(sentence)
        count = len(words)
    if count > limit:
        raise LimitError(f"the sentence has {count:,} words, and this widget draws up to {limit}")
    return list(zip(words, tags, strict=True))


def retagged(tokens: Tokens, position: int, tag: str | None) -> Tokens:
    """The tokens, with one word's tag fixed or set free."""
    return [(word, tag if i == position else old) for i, (word, old) in enumerate(tokens)]


def sentence_data(
    text: str, tokens: Tokens, chosen: Sequence[str | None], offered: Iterable[str]
) -> Data:
    """A sentence for `sentence.js`, with the tags that it got and those that it could get."""
    return {
        "text": text,
        "tokens": [
            {"word": spelt(word), "tag": fixed or tag, "fixed": fixed is not None}
            for (word, fixed), tag in zip(tokens, chosen, strict=True)
        ],
        "tags": [{"label": tag} for tag in sorted(offered, key=lambda t: (not t[0].isalpha(), t))],
    }


def about(model: Model | None, tagger: Tagger | None = None) -> str | None:
    """The line at a widget's foot, which says what model it shows."""
    if model is None:
        return None
    has_encoder = isinstance(tagger, EncoderTagger) or getattr(model, "encoder", False)
    line = f"Model: {model.about()}" + " It reads a pretrained encoder." * has_encoder
    return line if (left_out := model.left_out()) is None else f"{line} {left_out.note()}"


def as_text(sentence: object) -> str:
    """What the sentence box shows for text, words, or words with their tags."""
    if isinstance(sentence, list | tuple):
        words = (t[0] if isinstance(t, list | tuple) and t else t for t in sentence)
        return spelt(" ".join(map(str, words)))
    return sentence if isinstance(sentence, str) else ""


def arrowed(rule: object) -> str:
    """A rule with a real arrow."""
    return str(rule).replace(" -> ", " → ", 1)
