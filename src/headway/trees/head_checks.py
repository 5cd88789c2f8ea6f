"""Where head rules and trees do not fit each other, so that heads fall to the default."""

import re
from collections import Counter
from collections.abc import Collection, Iterable

from headway.trees.heads import HeadRules
from headway.trees.labels import category, unprepared
from headway.trees.lexicalised import Node

_LEFT_OUT_BY_COLLINS = ("NX", "X")
_USUAL_DEFAULTS = 0.2  # well above the share of Penn phrases in which no row finds a child


def misfits(rules: HeadRules, roots: Iterable[Node]) -> list[str]:
    """What someone who trains on these trees should know. An empty table is meant to be so."""
    if not rules.text.strip():
        return []
    phrases = [phrase for root in roots for phrase in root.phrases()]
    shapes = Counter((p.category, *[child.category for child in p.children]) for p in phrases)
    choices = Counter({shape: count for shape, count in shapes.items() if len(shape) > 2})
    unnamed, unmatched = Counter[str](), Counter[str]()
    for (parent, *children), count in choices.items():
        reason = rules.reason(parent, children)
        if not reason.rules and unprepared(parent) not in _LEFT_OUT_BY_COLLINS:
            unnamed[unprepared(parent)] += count
        elif reason.matched is None and reason.rules and reason.rules[-1].labels:
            unmatched[unprepared(parent)] += count
    labels = {unprepared(label) for shape in shapes for label in shape}
    found = _misspelt(rules, labels)[:5]
    if unnamed:
        found.append(f"No head rule names {_listed(unnamed)}, so the leftmost child is the head.")
    if unmatched.total() > _USUAL_DEFAULTS * choices.total():
        found.append(
            f"In {unmatched.total() / choices.total():.0%} of phrases ({_listed(unmatched)}) "
            "no head rule names any of the children, so the first or last is the head."
        )
    return found


def unknown_labels(rules: HeadRules, labels: Collection[str]) -> list[str]:
    """What is wrong with each label in the rules that is none of these."""
    unknown = [f"The head rules name {x}, which no tree here has." for x in _named(rules, labels)]
    return _misspelt(rules, labels) or unknown


def _misspelt(rules: HeadRules, labels: Collection[str]) -> list[str]:
    """The labels that would match but for their case, punctuation or function tags."""
    spelling = {label.casefold(): label for label in sorted(labels)}
    found = []
    for label in _named(rules, labels):
        tries = label, re.sub(r"^\W+|[^\w$]+$", "", label), category(label)
        if meant := next(filter(None, (spelling.get(x.casefold()) for x in tries)), None):
            found.append(f"The head rules name “{label}”, which matches nothing: write {meant}.")
    return found


def _named(rules: HeadRules, but: Collection[str]) -> list[str]:
    return [label for label in rules.labels() if label not in but]


def _listed(counts: Counter[str]) -> str:
    names = ", ".join(label for label, _ in counts.most_common(8))
    return f"{names} and {len(counts) - 8} more" if len(counts) > 8 else names
