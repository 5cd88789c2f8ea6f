"""Each learner and each combiner, for chunks and for base NPs, beside Nerbonne et al. (2001)."""

from collections.abc import Iterator

from headway import scoring
from headway.combining import (
    BestMethod,
    BestN,
    Diagnostics,
    predict_cached,
    ten_combiners,
    ten_learners,
    tuning_data,
)
from headway.drawing import Table
from headway.experiments.cells import gain, spread
from headway.experiments.chunker_runs import Task, all_chunks, base_nps
from headway.progress import progress


def tables(jobs: int) -> Iterator[Table]:
    for task in all_chunks, base_nps:
        yield _table(task(), jobs)


def _table(task: Task, jobs: int) -> Table:
    tuning = tuning_data(ten_learners(), task.train, jobs=jobs)
    outputs = predict_cached(ten_learners(), task.train, task.test, jobs=jobs)
    choice = BestMethod().fit(*tuning)
    on_tuning = {trial.method: trial.f for trial in choice.trials}
    scores = {name: scoring.chunks(task.test, outputs[name]) for name in outputs}
    best = max(scores, key=lambda name: scores[name].f)
    rows = []
    for name, score in scores.items():
        tuned = scoring.chunks(tuning.gold, tuning.outputs[name]).f
        rows.append([name, tuned, score.f, spread(score), "", task.published.get(name)])
    both = [pair for on in ("tags", "brackets") for pair in ten_combiners(on=on).items()]
    for name, combiner in progress(both, "Combining"):
        score = scoring.chunks(task.test, combiner.fit(*tuning).combine(outputs))
        label = f"{name} ({len(combiner.team.systems)})" if isinstance(combiner, BestN) else name
        label += f" on {combiner.on}" + " *" * (repr(combiner) == repr(choice.chosen))
        published = task.published.get(name) if combiner.on == "brackets" else None  # as they voted
        ours = on_tuning[repr(combiner)], score.f, spread(score), gain(score, scores[best])
        rows.append([label, *ours, published])
    ceilings = (Diagnostics(*data).ceiling().f for data in (tuning, (outputs, task.test)))
    rows.append(["A perfect chooser", *ceilings, "", "", None])
    header = ["System", "F, tuning", "F, test", "95% interval", f"Over {best}", "Published F"]
    chosen = f"* is the ensemble's choice, made on {len(tuning.gold):,} tuning sentences."
    return Table(header, rows, caption=f"{task.caption()} {chosen}")
