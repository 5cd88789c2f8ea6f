"""What the chunking experiments share: the two tasks, and the table of learners for either."""

from typing import NamedTuple

from headway import corpus, scoring
from headway.chunking import Baseline, keep_types
from headway.chunks import Chunked
from headway.combining import predict_cached, ten_learners
from headway.drawing import Table
from headway.experiments.cells import figures, spread


class Task(NamedTuple):
    """Our data for one task of Nerbonne et al. (2001), and their figures."""

    name: str
    train: list[Chunked]
    test: list[Chunked]
    published: dict[str, str]
    """F by learner, or by combiner, and what their system did otherwise than ours."""
    caveat: str

    def caption(self) -> str:
        sizes = f"{len(self.test):,} test sentences, after training on {len(self.train):,}"
        return f"{self.name} in {sizes}. {self.caveat}".strip()


def all_chunks() -> Task:
    published = {
        "Baseline": "77.07",
        "MaxEnt": "91.97",
        "IB1IG": "92.50 (a vote of five schemes)",
        "ALLiS": "92.09",
        "LSCG": "88.07",
        "FST": "85.82",
        "majority": "93.33",
    }
    conll = corpus.conll2000()
    caveat = "These are pocket sentences, not the paper's data." * conll.is_pocket
    return Task("Chunks", conll.train, conll.test, published, caveat)


def base_nps() -> Task:
    published = {
        "Baseline": "79.99",
        "MaxEnt": "93.10",
        "IB1IG": "93.25 (a vote of five schemes)",
        "ALLiS": "92.59",
        "C50": "90.12 (no words)",
        "IGTree": "91.96 (a vote)",
        "LSOMMBL": "89.51 (no words)",
        "best-n": "93.65 (best 3)",
    }
    conll = corpus.conll2000()
    ours = "the pocket treebank's" if conll.is_pocket else "CoNLL-2000's"
    caveat = f"Our NPs are {ours}. The paper's differ, so its figures compare only roughly."
    train, test = (keep_types(part, "NP") for part in (conll.train, conll.test))
    return Task("Base NPs", train, test, published, caveat)


def learners(task: Task, jobs: int) -> Table:
    """Each learner on the test set, and the baseline."""
    outputs = predict_cached([*ten_learners(), Baseline()], task.train, task.test, jobs=jobs)
    rows = []
    for name in outputs:
        score = scoring.chunks(task.test, outputs[name])
        rows.append([name, *figures(score), spread(score), task.published.get(name)])
    header = ["Learner", "Precision", "Recall", "F", "95% interval", "Published F"]
    return Table(header, rows, caption=task.caption())
