"""Collins' models: training, memory, speed, and time against sentence length.

    python benchmarks/collins.py
    python benchmarks/collins.py --against FOLDER [dev]

Times are CPU times on one core. The cache starts empty, so training includes the tagger.

`--against` times Model 2 beside that of another checkout, on test or dev. The two take turns, so
that both meet the same machine. Each trains its own model, which is kept in the usual cache.
"""

import os
import subprocess
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path

from measuring import peak_bytes, timed

from headway import corpus, load, scoring
from headway.parsing import Model1, Model2, Model3
from headway.storage import fit_cached
from headway.trees import plain

BATCH, ROUNDS = 100, 3  # sentences in one turn, and passes over all of them
MODELS = {model.__name__: model for model in (Model1, Model2, Model3)}


def peak():
    return f"peak {peak_bytes() / 2**20:.0f} MB"


def train(name, path):
    model, seconds = timed(MODELS[name]().fit, corpus.treebank().train)
    model.save(path)
    print(f"{name} trains in {seconds:.1f} s, {peak()}")


def first_tree(path):
    seconds = timed(lambda: load(path).parse_one("It fell."))[1]
    print(f"  loading and a first tree: {seconds:.1f} s, {peak()}")


def parse(path):
    model, gold = load(path), corpus.treebank().test
    sentences = [plain(tree).leaves() for tree in gold]
    model.parse_one("It fell.")
    for variant in [model, model.using(mask=None)] if isinstance(model, Model2) else [model]:
        trees, seconds = timed(variant.predict, sentences)
        rate, f = len(gold) / seconds, scoring.trees(gold, trees).f
        print(f"  {variant}: F {f:.2f}, {rate:.0f} a second, {peak()}")


def lengths(path):
    model, bank = load(path), corpus.treebank()
    sentences = [plain(tree).leaves() for tree in bank.dev + bank.test]
    model.parse_one("It fell.")
    for longest in range(10, 41, 10):
        some = [words for words in sentences if longest - 10 < len(words) <= longest]
        seconds = timed(model.predict, some)[1]
        print(f"  {longest - 9}-{longest} words: {1000 * seconds / len(some):.1f} ms a sentence")
    run_on = [word for words in sentences for word in words if word != "."]
    for length in (100, 500):
        print(f"  {length} words: {timed(model.parse_one, run_on[:length])[1]:.1f} s, {peak()}")


def changes(path):
    """Other ways to search, each beside the usual one, on 40 dev sentences of 10 to 20 words."""
    from headway.parsing.collins.backoff_levels import MODIFIER  # an older checkout has none

    model = load(path)
    sentences = [plain(tree).leaves() for tree in corpus.treebank().dev]
    sentences = [words for words in sentences if 10 <= len(words) <= 20][:40]
    levels = [" ".join(level) for level in MODIFIER.levels] + ["parent side frame"]
    ways = {
        "as usual": model.parse_one,
        "a fourth level": model.using(levels={"modifier": levels}).parse_one,
        "the 50 best trees": lambda words: model.kbest(words, 50),
        "the plain search": model.using(compiled=False).parse_one,
    }
    found, seconds = {}, {}
    for name, way in ways.items():
        way("It fell.")
        found[name], seconds[name] = timed(list, map(way, sentences))
        each, ratio = 1000 * seconds[name] / len(sentences), seconds[name] / seconds["as usual"]
        print(f"  {name}: {each:.1f} ms a sentence, {ratio:.1f} times the usual")
    same = sum(a == b for a, b in zip(found["as usual"], found["the plain search"], strict=True))
    print(f"  the plain search finds the same tree for {same} of {len(sentences)}")


def take_turns(part):
    """One side of `against`. For each line that it reads, it parses a batch and answers."""
    bank = corpus.treebank()
    model, gold = fit_cached(Model2(), bank.train), getattr(bank, part)
    sentences, trees = [plain(tree).leaves() for tree in gold], {}
    model.parse_one("It fell.")
    print(len(gold), flush=True)
    for start in map(int, sys.stdin):
        trees[start], seconds = timed(model.predict, sentences[start : start + BATCH])
        print(seconds, flush=True)
    print(scoring.trees(gold, [tree for batch in trees.values() for tree in batch]).f)


def against(folder, part="test"):
    folders = [Path(folder).resolve(), Path(__file__).resolve().parents[1]]
    if not (folders[0] / "src" / "headway").is_dir() or part not in ("dev", "test"):
        sys.exit("--against takes the folder of another checkout, and then dev or test")
    with ExitStack() as stack:
        sides, seconds = [], [0.0, 0.0]
        for checkout in folders:
            settings = os.environ | {"PYTHONPATH": str(checkout / "src"), "TQDM_DISABLE": "1"}
            command, pipe = [sys.executable, __file__, "take_turns", part], subprocess.PIPE
            side = subprocess.Popen(command, env=settings, stdin=pipe, stdout=pipe, text=True)
            sides.append(stack.enter_context(side))
            count = int(side.stdout.readline())
        for start in list(range(0, count, BATCH)) * ROUNDS:
            for number, side in enumerate(sides):
                print(start, file=side.stdin, flush=True)
                seconds[number] += float(side.stdout.readline())
        for checkout, side, spent in zip(folders, sides, seconds, strict=True):
            f = float(side.communicate()[0])
            print(f"{checkout}: F {f:.2f} on {part}, {ROUNDS * count / spent:.0f} a second")
    print(f"This checkout is {seconds[0] / seconds[1]:.2f} times as fast")


def main():
    """Each step has a process of its own, so that its peak memory is its own."""
    with tempfile.TemporaryDirectory() as folder:

        def run(*step, cache="shared"):
            settings = {"HEADWAY_CACHE": f"{folder}/{cache}", "TQDM_DISABLE": "1"}
            subprocess.run([sys.executable, __file__, *step], env=os.environ | settings, check=True)

        for name in MODELS:
            path = f"{folder}/{name}.headway"
            run("train", name, path, cache=name)
            run("first_tree", path)  # the first of these also compiles the search
            run("parse", path)
        print("Model2 by length")
        run("lengths", f"{folder}/Model2.headway")
        run("changes", f"{folder}/Model2.headway")


if __name__ == "__main__":
    step, *arguments = sys.argv[1:] or ["main"]
    globals()[step.removeprefix("--")](*arguments)
