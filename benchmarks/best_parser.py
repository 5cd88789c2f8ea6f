"""`BestParser`: what each adviser gains over Model 2, on three cuts of the treebank, and its cost.

    python benchmarks/best_parser.py

The weights were chosen on dev and on training trees 1,200 to 1,800. The second cut holds out the
first 600 training trees instead, and learns from the rest. Speed is measured as in `collins.py`.
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from collins import first_tree, peak
from measuring import timed

from headway import corpus, load, scoring
from headway.best import BestParser
from headway.experiments.parser_runs import score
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


def train(path):
    model, seconds = timed(BestParser().fit, corpus.treebank().train)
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
    bank, model = corpus.treebank(), load(path)
    climb("Dev", model, bank.dev)
    held_out = [tree for tree in bank.train[:600] if len(plain(tree).leaves()) <= 40]
    climb("Second cut", fit_cached(BestParser(), bank.train[600:]), held_out)
    climb("Test", model, bank.test)
    print(f"  with gold tags: F {score(model, bank.test, 1, tags=True).f:.2f}")


def main():
    """Each step has a process of its own, so that its peak memory is its own."""
    with tempfile.TemporaryDirectory() as folder:
        settings = os.environ | {"HEADWAY_CACHE": folder, "TQDM_DISABLE": "1"}
        for step in (train, first_tree, speed, gains):
            command = [sys.executable, __file__, step.__name__, f"{folder}/best.headway"]
            subprocess.run(command, env=settings, check=True)


if __name__ == "__main__":
    step, *arguments = sys.argv[1:] or ["main"]
    globals()[step](*arguments)
