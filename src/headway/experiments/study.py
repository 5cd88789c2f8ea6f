"""The results of some ablations: each variant's trees, its score, and its effect on Model 2's."""

from collections.abc import Callable, Iterable

from headway import scoring
from headway.drawing.table import Table, Tabular
from headway.errors import require_choice
from headway.experiments.variants import VARIANTS, WHOLE, Runs
from headway.parsing.collins.parser import CollinsParser
from headway.scoring import Interval, Score
from headway.trees import Tree

MEASURES: dict[str, Callable[..., Score]] = {
    "brackets": scoring.trees,
    "dependencies": scoring.dependencies,
}


class Study(Tabular):
    """It shows as a table. Each method takes one of `names`, or "Model 2" for the whole model."""

    def __init__(
        self, runs: Runs, names: Iterable[str], train: list[Tree], gold: list[Tree], is_full: bool
    ) -> None:
        self.names, self.train, self.gold, self.is_full = list(names), train, gold, is_full
        self._runs = runs
        self._trees: dict[str, list[Tree]] = {}
        self._scores: dict[tuple[str, str], Score] = {}

    def trees(self, name: str) -> list[Tree]:
        """A variant's tree for each sentence of `gold`."""
        require_choice("the ablation's name", name, VARIANTS)
        if name not in self._trees:
            self._trees[name] = list(map(Tree.fromstring, self._runs[name]))
        return self._trees[name]

    def score(self, name: str, measure: str = "brackets") -> Score:
        """A variant's score on "brackets" or on "dependencies"."""
        require_choice("measure", measure, MEASURES)
        if (name, measure) not in self._scores:
            self._scores[name, measure] = MEASURES[measure](self.gold, self.trees(name))
        return self._scores[name, measure]

    def effect(self, name: str, measure: str = "brackets") -> Interval:
        """A variant's F less Model 2's, with the paired interval. Below zero, the change hurts."""
        return scoring.paired_bootstrap(self.score(name, measure), self.score(WHOLE, measure))

    def parser(self, name: str) -> CollinsParser:
        """The trained variant itself."""
        require_choice("the ablation's name", name, VARIANTS)
        return VARIANTS[name].trained(self.train)

    def sizes(self) -> str:
        """What was trained on and scored, in a sentence."""
        line = f"Trained on {len(self.train):,} trees; scored on {len(self.gold)} dev sentences."
        advice = " For the full figures, run `headway prepare`, and then restart the kernel."
        return line + ("" if self.is_full else advice)

    def table(self, measure: str = "brackets") -> Table:
        rows = [[WHOLE, self.score(WHOLE, measure).f, "", ""]]
        for name in self.names:
            effect = self.effect(name, measure)
            interval = f"{effect.low:+.2f} to {effect.high:+.2f}"
            f = self.score(name, measure).f
            rows.append([VARIANTS[name].title, f, f"{effect.estimate:+.2f}", interval])
        return Table(["Model", "F", "Effect", "95% interval"], rows, caption=self.sizes())
