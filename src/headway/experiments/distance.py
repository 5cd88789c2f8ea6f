"""What distance and frames are worth, and how STOP grows likelier away from the head."""

from collections import Counter
from collections.abc import Iterator

from headway import corpus
from headway.drawing import Table
from headway.experiments.cells import Published, figures, gain
from headway.experiments.parser_runs import score, sizes
from headway.parsing import Model1, Model2
from headway.storage import fit_cached
from headway.trees import Tree
from headway.trees.labels import BASE_NP
from headway.trees.lexicalised import RIGHT
from headway.trees.punctuation import SEPARATORS

PLACES = ("adjacent", "not adjacent", "past a verb")
STOPS = {"a noun phrase": (71, 89, 98), "a verb": (8, 60, 96)}


def tables(jobs: int) -> Iterator[Table]:
    bank = corpus.treebank()
    train, dev = bank.train, bank.dev
    ladder = [
        ("Model 1, no distance", Model1(adjacency=False, verb=False), Published(76.5, 75.0), ""),
        ("+ adjacency", Model1(verb=False), None, "about +11"),
        ("+ verb", Model1(), None, "+1.5"),
        ("+ frames (Model 2)", Model2(), Published(89.0, 88.8), "+0.8"),
        ("Model 2, no distance", Model2(adjacency=False, verb=False), None, ""),
    ]
    rows, previous = [], None
    for name, model, published, published_gain in ladder:
        ours = score(fit_cached(model, train), dev, jobs)
        step = gain(ours, previous) if previous else ""
        rows.append([name, *figures(ours), step, figures(published)[-1], published_gain])
        previous = ours
    header = ["Model", "Precision", "Recall", "F", "Over the row above"]
    caption = f"Labelled brackets in {len(dev)} dev sentences, from words. {sizes(bank)}"
    yield Table([*header, "Published F", "Published gain"], rows, caption=caption)
    yield _stops(train)


def _stops(trees: list[Tree]) -> Table:
    chances, stops = Counter[tuple[str, str]](), Counter[tuple[str, str]]()
    for root in filter(None, map(Model1().prepare, trees)):
        for phrase in root.phrases():
            head = phrase.head_child
            if (phrase.label, head.label) == ("NP", BASE_NP):
                kind = "a noun phrase"
            elif phrase.label == "VP" and head.label.startswith("VB"):
                kind = "a verb"
            else:
                continue
            place = 0
            for modifier in phrase.modifiers(RIGHT):
                if modifier.label not in SEPARATORS:
                    chances[kind, PLACES[place]] += 1
                    place = max(place, 1 + modifier.contains_verb)
            chances[kind, PLACES[place]] += 1
            stops[kind, PLACES[place]] += 1
    rows = [
        [kind, place, chances[kind, place], f"{100 * stops[kind, place] / total:.0f}", published]
        for kind, figures in STOPS.items()
        for place, published in zip(PLACES, figures, strict=True)
        if (total := chances[kind, place])
    ]
    header = ["To the right of", "Distance", "Cases", "STOP, %", "Published"]
    return Table(header, rows, caption="How often a side stops, in the training trees")
