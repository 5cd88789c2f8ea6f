"""A leaderboard for parsers: ours and a student's, each set against Model 2."""

from collections.abc import Iterable

from headway import corpus, scoring
from headway.drawing import Table
from headway.errors import require, require_choice
from headway.experiments.parser_runs import parses, run
from headway.parsing.parser import Parser
from headway.systems import untrained
from headway.trees import Tree

RIVAL = "Model 2"
OURS = {"PCFG": "pcfg", "Model 1": "model1", RIVAL: "model2", "Model 3": "model3"}


class Leaderboard:
    """It shows as a table, best first. `trees` and `scores` have each parser's, by its name."""

    def __init__(self, gold: list[Tree], trees: dict[str, list[Tree]]) -> None:
        self.gold, self.trees = gold, trees
        self.scores = {name: scoring.trees(gold, guesses) for name, guesses in trees.items()}

    def enter(self, name: str, parser: Parser) -> None:
        """Score a trained parser. It sees only the words. A name used again loses its old row."""
        require(isinstance(name, str), 'the name comes first, as in enter("Mine", model)')
        require(name not in OURS, f"{name} is one of our parsers: give yours another name")
        require(isinstance(parser, Parser), f"enter takes a trained parser, not {parser!r:.60}")
        trees = parses(parser, self.gold, jobs=1)
        self.scores[name], self.trees[name] = scoring.trees(self.gold, trees), trees

    def gain(self, name: str) -> scoring.Interval:
        """A parser's F minus Model 2's, with the paired interval."""
        require_choice("the parser's name", name, self.trees)
        return scoring.paired_bootstrap(self.scores[name], self.scores[RIVAL])

    def changed(self, name: str) -> list[int]:
        """The places in `gold` where a parser's tree is not Model 2's."""
        require_choice("the parser's name", name, self.trees)
        return [i for i, tree in enumerate(self.trees[name]) if tree != self.trees[RIVAL][i]]

    def table(self) -> Table:
        rows = []
        for name in sorted(self.scores, key=lambda name: -self.scores[name].f):
            f, gain = scoring.bootstrap(self.scores[name]), self.gain(name)
            paired = f"{gain.low:+.2f} to {gain.high:+.2f}"
            against = [f"{gain.estimate:+.2f}", paired, len(self.changed(name))]
            own = [name, f.estimate, f"{f.low:.2f} to {f.high:.2f}"]
            rows.append(own + ([None] * 3 if name == RIVAL else against))
        header = ["Parser", "F", "95% interval", "Gain", "Paired interval", "Trees changed"]
        caption = f"{len(self.gold):,} sentences. Gains and changes are against {RIVAL}."
        return Table(header, rows, caption=caption)

    def __repr__(self) -> str:
        return repr(self.table())

    def _repr_html_(self) -> str:
        return self.table()._repr_html_()


def leaderboard(gold: Iterable[Tree]) -> Leaderboard:
    """The PCFG and Models 1 to 3, scored on some gold trees. `enter` adds a parser of your own."""
    train, gold = corpus.treebank().train, list(gold)
    runs = {name: run(untrained(model), train, gold) for name, model in OURS.items()}
    return Leaderboard(gold, {name: list(map(Tree.fromstring, runs[name])) for name in OURS})
