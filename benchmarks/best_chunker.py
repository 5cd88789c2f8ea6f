"""What each part of the best chunker gains, and what the whole costs.

    python benchmarks/best_chunker.py [--encoder] [tuning] [second] [test]

`tuning` holds out the last tenth of CoNLL-2000's training set, and `second` the first fifth. Each
gives a ladder of gains, with paired bootstrap intervals. `test` trains on everything, in a process
of its own with an empty cache, and compares the result with MaxEnt's on the test set.

With `--encoder` they measure `BestChunker(encoder=True)` against `BestChunker()`, and `tuning` also
lets `EncoderChunker` join the ten learners.
"""

import argparse
import os
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from chunkers import warm_up
from measuring import apart, peak_bytes, timed

from headway import corpus, scoring
from headway.best import BestChunker, EncoderChunker
from headway.best.chunking.member import RichMaxEnt
from headway.chunking import MaxEnt
from headway.combining import (
    BestN,
    Diagnostics,
    Majority,
    TagPair,
    cross_validate,
    predict_cached,
    ten_learners,
)
from headway.drawing import Table
from headway.storage import fit_cached

PARTS = "tuning", "second", "test"


class Plain(RichMaxEnt):
    groups = RichMaxEnt.groups[:1]


def cut(name):
    """Training sentences, and held-out ones."""
    data = corpus.conll2000().train
    if name == "tuning":
        return data[: len(data) * 9 // 10], data[len(data) * 9 // 10 :]
    return data[len(data) // 5 :], data[: len(data) // 5]


def steps(train, gold, team, outputs):
    """Each step's name and guesses. The single learners read forward, in IOB2."""
    yield "MaxEnt", fit_cached(MaxEnt(), train).predict(gold)
    yield "AdaGrad, with a weight for any label", Plain().fit(train).predict(gold)
    yield "More templates", outputs["IOB2 forward"]
    four = outputs.only(name for name in team.names if name != "ALLiS")
    yield "Four views, voting on tags", Majority().combine(four)
    yield "Voting on brackets", Majority(on="brackets").combine(four)
    yield "ALLiS as a fifth", team.combiner.combine(outputs)


def encoder_steps(train, gold, team, outputs):
    yield "Without the encoder", BestChunker().fit(train).predict(gold)
    yield "One network instead", outputs["Network 1"]
    yield "Three networks", team.combiner.combine(outputs.only(team.names[:3]))
    yield "Two MaxEnt members", team.combiner.combine(outputs)


def lead(first, second):
    found = scoring.paired_bootstrap(first, second)
    return f"{found.estimate:+.2f} ({found.low:.2f} to {found.high:.2f})"


def ladder(name, encoder):
    train, gold = cut(name)
    team = BestChunker(encoder=encoder).fit(train)
    rows, scores, outputs = [], [], team.outputs(gold)
    for step, guess in (encoder_steps if encoder else steps)(train, gold, team, outputs):
        score = scoring.chunks(gold, guess)
        gains = [lead(score, scores[-1]), lead(score, scores[0])] if scores else ["", ""]
        rows.append([step, score.f, *gains])
        scores.append(score)
    caption = f"The {name} cut: {len(train):,} sentences to train on, and {len(gold):,} held out"
    table = Table(["Step", "F", "Over the step before", "Over the first"], rows, caption=caption)
    return f"{table}\n{over_members(scores[-1], outputs, gold)}"


def over_members(vote, outputs, gold):
    members = {name: scoring.chunks(gold, guess) for name, guess in outputs.items()}
    best = max(members, key=lambda name: members[name].f)
    return f"The vote over its best member, {best}: {lead(vote, members[best])}"


def eleven():
    """Does the vote pay with a member that errs differently? Tuned votes are cross-validated."""
    train, gold = cut("tuning")
    outputs = predict_cached([EncoderChunker(), *ten_learners()], train, gold)
    score, rows = partial(scoring.chunks, gold), []
    for method in Majority(), TagPair(), BestN():
        teams = outputs.only(list(outputs)[1:]), outputs
        ten, full = (score(cross_validate(method, team, gold)) for team in teams)
        rivals = ten, score(outputs["MaxEnt"]), score(outputs["EncoderChunker"])
        rows.append([repr(method), ten.f, full.f, *(lead(full, rival) for rival in rivals)])
    header = ["Method", "Ten", "Eleven", "Over the ten", "Over MaxEnt", "Over EncoderChunker"]
    found = Diagnostics(outputs, gold)
    shared = {(pair.first, pair.second): pair.shared_errors for pair in found.pairs()}
    errors = [
        [name, f.estimate, shared.get(("EncoderChunker", name)), shared.get(("MaxEnt", name))]
        for name, f in found.members().items()
    ]
    sharing = ["System", "F", "Errors shared with EncoderChunker, %", "With MaxEnt, %"]
    return f"{Table(sharing, errors)}\n\n{Table(header, rows)}"


def measure(learner):
    """The score on the test set, and the costs."""
    warm_up(learner)
    conll = corpus.conll2000()
    with TemporaryDirectory() as folder:
        os.environ["HEADWAY_CACHE"] = folder
        model, training = timed(learner().fit, conll.train)
        guess, tagging = timed(model.predict, conll.test)
        peak = peak_bytes() // 2**20
        model.save(path := Path(folder, "model.headway"))
        costs = training, tagging, peak, path.stat().st_size / 2**20
    return scoring.chunks(conll.test, guess), costs


def final(learners):
    runs = {}
    for learner in learners:
        apart(warm_up, learner)  # so that the compiler's memory is in no peak
        runs[repr(learner())] = apart(measure, learner)
    header = ["System", "F", "Training, s", "Tagging, s", "Peak, MB", "File, MB"]
    rows = [[name, repr(scoring.bootstrap(score)), *costs] for name, (score, costs) in runs.items()]
    gain = lead(runs[rows[-1][0]][0], runs[rows[0][0]][0])
    return Table(header, rows, caption=f"The test set: the last over the first, {gain}")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("parts", nargs="*", metavar="PART", help="by default, all three")
    parser.add_argument("--encoder", action="store_true", help="the chunkers that read it")
    arguments = parser.parse_args()
    parts, encoder = arguments.parts or PARTS, arguments.encoder
    if not set(parts) <= set(PARTS):
        parser.error(f"the parts are {', '.join(PARTS)}")
    with_encoder = BestChunker, EncoderChunker, partial(BestChunker, encoder=True)
    learners = with_encoder if encoder else (MaxEnt, BestChunker)
    for part in parts:
        print(final(learners) if part == "test" else ladder(part, encoder), end="\n\n", flush=True)
        if encoder and part == "tuning":
            print(eleven(), end="\n\n", flush=True)


if __name__ == "__main__":
    main()
