"""Which attachments Model 2 gets right, and how well Model 3 finds traces."""

from collections.abc import Iterator

from headway import corpus, scoring
from headway.corpus.splits import Treebank
from headway.drawing import Table
from headway.experiments.cells import Published, figures
from headway.experiments.parser_runs import parses, sizes
from headway.parsing import Model2, Model3
from headway.storage import fit_cached
from headway.trees import Tree, plain

FOLDS = 5
RELATIONS = 20
LONGEST = 40
FINDINGS = {
    "complements": "recovered well",
    "base NPs": "recovered well",
    "sentence heads": "recovered well",
    "adjuncts": "a main source of error",
    "PP attachment": "a main source of error",
    "coordination": "a main source of error",
}
TRACES = {"all": Published(93.8, 90.1), "other": Published(81.4, 59.4)}
_COLUMNS = ["Cases", "Precision", "Recall", "F"]


def tables(jobs: int) -> Iterator[Table]:
    bank = corpus.treebank()
    dev = bank.dev
    score = scoring.dependencies(dev, parses(fit_cached(Model2(), bank.train), dev, jobs))
    groups = [("all", score), *score.by_group.items()]
    yield Table(
        ["Group", *_COLUMNS, "In Collins (2003)"],
        [[name, counts.gold, *figures(counts), FINDINGS.get(name)] for name, counts in groups],
        caption=f"Model 2's dependencies in {len(dev)} dev sentences. {sizes(bank)}",
    )
    commonest = list(score.by_label.items())[:RELATIONS]
    yield Table(
        ["Parent, head, modifier, side", *_COLUMNS],
        [[name, counts.gold, *figures(counts)] for name, counts in commonest],
        caption=f"The {len(commonest)} commonest relations",
    )
    yield _traces(bank, jobs)


def _traces(bank: Treebank, jobs: int) -> Table:
    """Cross-validated, since dev has only a handful of traces that are not subjects."""
    train, gold, guesses = bank.train, list[Tree](), list[Tree]()
    for fold in range(FOLDS):
        start, end = (len(train) * edge // FOLDS for edge in (fold, fold + 1))
        model = fit_cached(Model3(), train[:start] + train[end:]).with_traces()
        held_out = [tree for tree in train[start:end] if len(plain(tree).leaves()) <= LONGEST]
        gold += held_out
        guesses += parses(model, held_out, jobs)
    score = scoring.traces(gold, guesses)
    kinds = [("all", score), *score.by_label.items()]
    kinds.append(("all, by position alone", scoring.traces(gold, guesses, by="position")))
    return Table(
        ["Traces", *_COLUMNS, "Published precision", "Published recall"],
        [[name, c.gold, *figures(c), *figures(TRACES.get(name))[:2]] for name, c in kinds],
        caption=f"Model 3's traces, by {FOLDS}-fold cross-validation over the training trees",
    )
