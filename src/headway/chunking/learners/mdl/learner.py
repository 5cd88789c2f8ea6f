"""Learning a definite-clause grammar by minimum description length (Osborne 1999).

The best grammar is the one that makes this least:

    bits to send the grammar  +  bits to send the data, given the grammar

Categories have features and match by unification (`terms.py`), so one rule with a variable can do
the work of many. The search starts with no rules, and proposes, generalises or drops one whenever
the total falls (`search.py`, `code.py`). Raw text first gets brackets by the same principle
(`raw.py`). A sentence's parse is its shortest description, which CKY finds (`grounding.py`).
"""

import math
from collections import Counter
from dataclasses import dataclass
from itertools import zip_longest
from typing import Any

from headway.chunking.chunker import Decision
from headway.chunking.grammars.bracketed import Bracketed, joins_in
from headway.chunking.grammars.chunker import LONGEST, GrammarChunker, path_to
from headway.chunking.grammars.parsing import Use
from headway.chunking.learners.mdl.dcg import DCG, Goal, listing, program
from headway.chunking.learners.mdl.grounding import Grounding
from headway.chunking.learners.mdl.induction import Induction
from headway.chunking.learners.mdl.raw import Joiner
from headway.chunking.sentences import Tagged
from headway.errors import require_choice, require_number
from headway.storage import State

TEXTS = ("bracketed", "raw")
PRIORS = ("compression", "uniform")


@dataclass(frozen=True)
class ClauseUse:
    """A clause of the shortest description."""

    goal: str
    """The head, with the values that unification gave it."""
    clause: str | None
    """None for an escape."""
    bits: float
    """To name the clause, and the value of the variable that it hands on."""

    def __str__(self) -> str:
        used = self.clause or "an escape."
        return f"{self.goal} uses {used}  % {self.bits:.1f} bits"


@dataclass(frozen=True)
class Proof(Decision):
    """MDL's reasons."""

    clauses: list[ClauseUse]
    """The steps of the sentence into and out of the word's phrase, then those within it."""
    bits: float
    """To send the whole sentence with its brackets."""

    def _reasons(self) -> list[str]:
        opening = f"The sentence's shortest description has {self.bits:.1f} bits. In it:"
        if math.isnan(self.bits):
            opening = "The sentence is so long that it was described in pieces. In this one:"
        return [opening, *(f"  {use}" for use in self.clauses)]


class MDL(GrammarChunker):
    """A definite-clause grammar over parts of speech, chosen to compress its training text.

    With `text="raw"` it ignores the brackets, and calls every phrase that it finds by the commonest
    label. With `prior="uniform"` rules cost nothing. `rounds` limits the passes of the search.
    """

    def __init__(
        self, *, text: str = "bracketed", prior: str = "compression", rounds: int = 4
    ) -> None:
        require_choice("text", text, TEXTS)
        require_choice("prior", prior, PRIORS)
        require_number("rounds", rounds, 0)
        self.text = text
        self.prior = prior
        self.rounds = rounds

    def dcg(self, *, escapes: bool = True) -> str:
        """The grammar as a Prolog program. With its escapes, it accepts any row of known tags."""
        self._require_fitted()
        return program(self._grammar, escapes)

    def _learn(self, sentences: list[Bracketed], nested: bool) -> None:
        if self.text == "raw":
            labels = Counter(span.label for sentence in sentences for span in sentence.spans)
            joiner = Joiner([sentence.tags for sentence in sentences], self.prior)
            self.history += joiner.run()
            sentences = joiner.bracketed(max(labels, key=labels.__getitem__, default="X"), nested)
        induction = Induction([sentence.tree() for sentence in sentences], self.prior, self.rounds)
        self._adopt(induction.run(), joins_in(sentences))
        self.history += induction.history

    def _adopt(self, grammar: DCG, joins: set[tuple[str, str]]) -> None:
        grounding = Grounding(grammar)
        self._grammar, self._joins, self._sources = grammar, joins, grounding.sources
        self._parser, self._labels = grounding.parser(joins), grounding.labels

    def _explain(self, sentence: Tagged, position: int, facts: dict[str, Any]) -> Proof:
        derivation = self._derive(sentence)
        chunk = self._chunk_tags(derivation, len(sentence.words))[position]
        path = path_to(derivation, position, self._labels)
        clauses = [self._clause_use(use) for use in path if use.rule in self._sources]
        bits = -sum(use.rule.logprob for use in derivation) / math.log(2)
        is_whole = len(sentence.words) <= LONGEST  # pieces are no description of the sentence
        return Proof(**facts, chunk=chunk, clauses=clauses, bits=bits if is_whole else math.nan)

    def _clause_use(self, use: Use) -> ClauseUse:
        goal, clause = self._sources[use.rule]
        return ClauseUse(goal, str(clause) if clause else None, math.log2(1 / use.rule.probability))

    def _describe(self, limit: int) -> str:
        last = self.history[-1]
        lines = [
            f"% {last['rules']:,} rules in {last['grammar_bits']:,.0f} bits, "
            f"and the data in {last['data_bits']:,.0f}. Each rule is followed by its uses."
        ]
        kinds = [listing(self._grammar, functor) for functor in ("xp", "after", "inside")]
        turns = [line for turn in zip_longest(*kinds) for line in turn if line][:limit]
        return "\n".join([*lines, *(line for kind in kinds for line in kind if line in turns)])

    def _state(self) -> State:
        """A term is [functor, arguments...], with null for a variable."""
        grammar = self._grammar
        return super()._state() | {
            "goals": [[g.head, list(g.rules.items()), g.escapes] for g in grammar.goals],
            "labels": [
                [label, grammar.sizes[label], list(daughters.items())]
                for label, daughters in grammar.daughters.items()
            ],
            "categories": grammar.categories,
            "joins": sorted(self._joins),
        }

    def _restore(self, state: State) -> None:
        super()._restore(state)
        goals = [Goal(head, dict(rules), n) for head, rules, n in _frozen(state["goals"])]
        labels = _frozen(state["labels"])
        daughters = {label: dict(counts) for label, _, counts in labels}
        sizes = {label: size for label, size, _ in labels}
        grammar = DCG(goals, daughters, sizes, list(_frozen(state["categories"])))
        self._adopt(grammar, set(_frozen(state["joins"])))


def _frozen(value: Any) -> Any:
    return tuple(map(_frozen, value)) if isinstance(value, list) else value
