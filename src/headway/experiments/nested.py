"""Nested noun phrases, by cascades and by grammars, beside Nerbonne et al. (2001)."""

from collections.abc import Iterator
from itertools import product

from headway import corpus
from headway.chunking import LSCG, MDL, Baseline, IGTree, MaxEnt, NestedNP, noun_phrases
from headway.chunking.learners.mdl.learner import PRIORS, TEXTS
from headway.drawing import Table
from headway.experiments.cells import figures, spread
from headway.experiments.parser_runs import score
from headway.storage import fit_cached

BEST_PUBLISHED = "83.79"


def tables(jobs: int) -> Iterator[Table]:
    bank = corpus.treebank()
    train, test = bank.train, list(map(noun_phrases, bank.test))
    systems = [
        ("Baseline, as a cascade", Baseline(), "67.56"),
        ("MDL", MDL(), "59.9"),
        ("LSCG", LSCG(), ""),
        ("IGTree, as a cascade", IGTree(), ""),
        ("MaxEnt, as a cascade", MaxEnt(), ""),
    ]
    rows = []
    for name, learner, published in systems:
        ours = score(fit_cached(NestedNP(learner), train), test, jobs, tags=True)
        rows.append([name, *figures(ours), spread(ours), published])
    rows.append(["The paper's best", *figures(None), "", BEST_PUBLISHED])
    caption = (
        f"All NPs in {len(test)} test sentences, from words and gold tags. We train on "
        f"{len(train):,} {'pocket ' * bank.is_pocket}trees. The paper's data differ, so its "
        "figures compare only roughly."
    )
    header = ["System", "Precision", "Recall", "F", "95% interval", "Published F"]
    yield Table(header, rows, caption=caption)

    rows = []
    for text, prior in product(TEXTS, PRIORS):
        parser = fit_cached(NestedNP(MDL(text=text, prior=prior)), train)
        end = parser.trained[0].history[-1]
        size = [f"{end[name]:,.0f}" for name in ("rules", "grammar_bits", "data_bits")]
        rows.append([text, prior, *size, *figures(score(parser, test, jobs, tags=True))])
    caption = (
        "MDL on the same sentences. The paper found bracketed text better than raw, "
        "and with it the compression prior better than the uniform."
    )
    header = ["Text", "Prior", "Rules", "Grammar, bits", "Data, bits", "Precision", "Recall", "F"]
    yield Table(header, rows, caption=caption)
