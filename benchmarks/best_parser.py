"""`BestParser`: what each adviser gains over Model 2, on three cuts of the treebank, and its cost.

    python benchmarks/best_parser.py [--encoder]

The weights were chosen on dev and on training trees 1,200 to 1,800. The second cut holds out the
first 600 training trees instead, and learns from the rest. Speed is measured as in `collins.py`.

With `--encoder` it measures the parsers that read the encoder, and Model 3's traces.
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from collins import first_tree, peak
from measuring import timed

from headway import corpus, load, scoring
from headway.best import BestParser, SpanParser
from headway.experiments.parser_runs import parses, score
from headway.parsing import Model2, Model3
from headway.storage import fit_cached
from headway.trees import plain

LADDER = {
    "Model 2": {"tag_weight": 0, "head_weight": 0, "phrase_weight": 0},
    "+ tags": {"head_weight": 0, "phrase_weight": 0},
    "+ heads": {"phrase_weight": 0},
    "+ phrases": {},
}


def climb(name, model, gold):
    print(name)
    scores = {rung: score(model.using(**weights), gold, 1) for rung, weights in LADDER.items()}
    rungs = list(scores.values())
    for number, (rung, found) in enumerate(scores.items()):
        gain = scoring.paired_bootstrap(found, rungs[number - 1]) if number else ""
        print(f"  {rung:10} F {found.f:.2f}  tags {found.tagging_accuracy:.2f}  {gain}")
    print(f"  in all, on {len(found.sentences)}:", scoring.paired_bootstrap(found, rungs[0]))


def cuts():
    """Each cut's name, with the trees to train on and those to score."""
    bank = corpus.treebank()
    held_out = [tree for tree in bank.train[:600] if len(plain(tree).leaves()) <= 40]
    yield "Dev", bank.train, bank.dev
    yield "Second cut", bank.train[600:], held_out
    yield "Test", bank.train, bank.test


def train(path, model=None):
    model, seconds = timed((model or BestParser()).fit, corpus.treebank().train)
    model.save(path)
    print(f"Training: {seconds:.0f} s, {peak()}, {Path(path).stat().st_size / 2**20:.1f} MB saved")
    model.parse_one("It fell.")  # compiles the search


def speed(path):
    model, sentences = load(path), [plain(tree).leaves() for tree in corpus.treebank().test]
    model.parse_one("It fell.")
    rate = len(sentences) / timed(model.predict, sentences)[1]
    print(f"  {rate:.0f} sentences a second, {peak()}")
    run_on = [word for words in sentences for word in words if word != "."][:500]
    print(f"  500 words: {timed(model.parse_one, run_on)[1]:.1f} s, {peak()}")


def gains(path):
    for name, trees, gold in cuts():
        climb(name, model := fit_cached(BestParser(), trees), gold)
    print(f"  with gold tags: F {score(model, gold, 1, tags=True).f:.2f}")


def train_with_encoder(path):
    """The network first, so that its share of the time shows. The rest then finds it cached."""
    _, seconds = timed(fit_cached, SpanParser(), corpus.treebank().train)
    print(f"The span parser: {seconds:.0f} s, {peak()}. The rest of the best parser:")
    train(path, BestParser(encoder=True))


def gains_with_encoder(path):
    for name, trees, gold in cuts():
        print(name)
        models = Model2(), SpanParser(encoder=False), SpanParser(), BestParser(encoder=True)
        before = None
        for model in models:
            guess, seconds = timed(parses, fit_cached(model, trees), gold, 1)
            found, links = scoring.trees(gold, guess), scoring.dependencies(gold, guess)
            gain = scoring.paired_bootstrap(found, before) if before else ""
            print(f"  {model!r:26} {scoring.bootstrap(found)} {gain}")
            print(f"    dependencies {links.f:.2f}, {len(gold) / seconds:.0f} sentences a second")
            before = found
        for model in Model3(), Model3(encoder=True, tag_weight=1):
            guess = parses(fit_cached(model, trees).with_traces(), gold, 1)
            found = scoring.traces(gold, guess, by="position")
            print(f"  {model!r}: {found.gold} traces, F {scoring.bootstrap(found)}")


def main(encoder):
    """Each step has a process of its own, so that its peak memory is its own."""
    costs = (train_with_encoder, speed) if encoder else (train, first_tree, speed)
    with tempfile.TemporaryDirectory() as folder:
        for step in (*costs, gains_with_encoder if encoder else gains):
            empty = {"HEADWAY_CACHE": folder} if step in costs else {}
            command = [sys.executable, __file__, step.__name__, f"{folder}/best.headway"]
            subprocess.run(command, env=os.environ | empty | {"TQDM_DISABLE": "1"}, check=True)


if __name__ == "__main__":
    if sys.argv[1:] in ([], ["--encoder"]):
        main(encoder=bool(sys.argv[1:]))
    else:
        globals()[sys.argv[1]](*sys.argv[2:])
