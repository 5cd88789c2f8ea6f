"""Inputs for each function that a student writes, which share nothing with the checks' own.

Sentences, trees and labels come from the pocket treebank. Each input keeps to its lesson's words,
and has one right result: a maker gives None for one that would have a tie.
"""

from collections import Counter
from functools import cache
from itertools import combinations, pairwise, product
from random import Random

from headway import Tree, corpus
from headway.chunks import from_tree, schemes
from headway.parsing import Model1
from headway.trees import plain

R = Random()


def inputs(name, count=120):
    R.seed(name)
    return [case for case in (MAKERS[name]() for _ in range(count)) if case]


@cache
def pocket(bare=True):
    return [plain(tree)[0] if bare else tree[0] for tree in corpus.pocket().train]


@cache
def phrases(bare=True):
    return [node for tree in pocket(bare) for node in tree.subtrees(lambda n: n.height() > 2)]


def many(make, least=1, most=8):
    return [make() for _ in range(R.randint(least, most))]


def letters(alphabet, least=1, most=10):
    return many(lambda: R.choice(alphabet), least, most)


def table(keys, make=R.random):
    return {key: make() for key in keys}


def counts():
    return table(letters("pqrstuv"), lambda: R.randint(1, 4))


def phrase():
    return R.choice(phrases())


def next_word():
    sentences = list({tuple(tag for _, tag in phrase().pos()): 0 for _ in range(12)})
    weights = [R.random() for _ in sentences]
    language = [(list(s), w / sum(weights)) for s, w in zip(sentences, weights, strict=True)]
    place = R.randrange(len(chosen := R.choice(sentences)))
    return language, list(chosen[:place]), chosen[place]


def children():
    return [child.label() for child in phrase()]


def sentence():
    return from_tree(R.choice(pocket()))


def rules(tree):
    return [(str(p.lhs()), tuple(map(str, p.rhs()))) for p in tree.productions()]


def is_clear(things):
    top = [n for _, n in Counter(things).most_common(2)]
    return len(set(top)) == len(top)


def without_punctuation():
    tree = phrase()
    return (tree,) if all(tag[0].isalpha() for _, tag in tree.pos()) else None


def with_trace():
    tree = phrase().copy(deep=True)
    tree[R.choice(tree.treepositions("leaves"))[:-1]] = Tree("TRACE", ["*T*"])
    return (tree,)


def with_commas():
    tree = R.choice(pocket()).copy(deep=True)
    for node in R.choices(list(tree.subtrees(lambda n: n.height() > 2)), k=3):
        node.insert(R.randint(0, len(node)), Tree(",", [","]))
    tags = [",", *(tag for _, tag in tree.pos()), ","]
    return None if (",", ",") in pairwise(tags) or ":" in tags else (tree,)


def over_tags(node):
    return Tree(node.label(), [over_tags(c) if c.height() > 2 else c.label() for c in node])


def box(node):
    return node if isinstance(node, str) else list(map(box, node))


def hmm(tagged=False):
    tags, words = "ABCD", list(dict.fromkeys(phrase().leaves()))[:7]
    transitions = table(["<s>", *tags], lambda: table([*tags, "</s>"]))
    said = [R.choices(tags, k=len(words))] * tagged
    return words, *said, transitions, table(tags, lambda: table(words))


def cell():
    start, end = sorted(R.sample(range(7), 2))
    gaps = [span for span in combinations(range(7), 2) if span[1] - span[0] < end - start]
    chart = table(gaps, lambda: table(letters("ABCD", 0, 4)))
    return chart, start, end, table(many(lambda: tuple(R.choices("ABCD", k=3)), 1, 20))


def pointers():
    words = phrase().leaves()[:7]
    items = [(x, i, j) for x in "ABC" for i, j in combinations(range(len(words) + 1), 2)]
    back = {
        (x, i, j): (R.randint(i + 1, j - 1), *letters("ABC", 2, 2))
        for x, i, j in items
        if j > i + 1
    }
    return *R.choice(items), back, words


def head_row():
    node, row = phrase(), list(dict.fromkeys(children() + children()))
    rows = table(["S", "NP", "VP"], lambda: (R.choice(["left", "right"]), row))
    return node.label(), [child.label() for child in node], rows


def modifier():
    parent = R.choice(phrases(bare=False))
    label = R.choice(parent).label()
    return None if parent.label().startswith("PP") else (parent.label().split("-")[0], label)


def frame_and(labels, gaps):
    marked = ["NP-C", "S-C", "SBAR-C", "SG-C"]
    return tuple(sorted(letters(marked, 0, 4) + gaps)), R.choice(children() + marked + labels)


def chunkings():
    gold = many(lambda: sentence().chunk_tags, 1, 5)
    guess = [[R.choice([tag] * 5 + ["B-NP", "I-VP"]) for tag in tags] for tags in gold]
    return tuple([list(map(tuple, schemes.decode(t))) for t in side] for side in (gold, guess))


def untied_sentences():
    sentences = R.choices(many(sentence, 3, 3), k=4)
    tokens = [token for tokens in sentences for token in tokens]
    clear = all(is_clear(c for _, t, c in tokens if t == tag) for _, tag, _ in tokens)
    return (sentences,) if clear else None


def decision_tree(depth):
    branches = table(letters("xyz", 1, 4), lambda: decision_tree(depth - 1)) if depth else {}
    return R.choice("ABCDE"), f"f{depth}" if depth else None, branches


def untied_words():
    words = many(lambda: (table("fg", lambda: R.choice("wxyz")), R.choice("ABC")), 1, 14)
    margins = [
        sum(1 if gold == label else -1 for facts, gold in words if facts[feature] == value)
        for feature, value, label in product("fg", "wxyz", "BC")
    ]
    return (words, "A") if max(margins) <= 0 or margins.count(max(margins)) == 1 else None


def automaton():
    rows = many(lambda: (*children(), "end"), 2, 6)
    prefixes = sorted({row[:n] for row in rows for n in range(len(row))})
    arcs = {state: {} for state in range(len(prefixes))}
    paths = Counter(row[: n + 1] for row in rows for n in range(len(row)))
    for path, count in paths.items():
        target = None if path[-1] == "end" else prefixes.index(path)
        arcs[prefixes.index(path[:-1])][path[-1]] = count, target
    return arcs, *sorted(R.sample(range(len(arcs)), 2))


def level():
    units = [(tag, 2 * i, 2 * i + 2) for i, (_, tag) in enumerate(R.choice(pocket()).pos())]
    cuts = sorted(set(R.choices(range(len(units) + 1), k=6)))
    return units, [chunk for chunk in pairwise(cuts) if R.random() < 0.6]


def vote():
    size = R.randint(2, 6)
    past = [(tuple(letters("PQ", size, size)), right) for right in [*"PQ", *letters("PQR", 0, 20)]]
    return tuple(letters("PQ", size, size)), past


def untied_vote():
    said, past = vote()
    return (said, past) if is_clear(right for then, right in past if then == said) else None


def teams():
    systems = R.sample(["Ann", "Bob", "Cy", "Di", "Ed", "Flo"], R.randint(1, 6))
    scores = {}
    for size in range(1, 7):
        alike = list(map(frozenset, combinations(systems, size)))
        scores |= zip(alike, R.sample(range(21), len(alike)), strict=True)
    return systems, lambda team: scores[frozenset(team)]


def dependencies():
    gold, guess = ([(R.randrange(2), R.choice("rs")) for _ in range(8)] + [(0, "r")] for _ in "ab")
    return gold, guess, "r"


def examples():
    values = [tag for _, tag in phrase().pos()]
    return values, letters("ABC", len(values), len(values))


def rows_and_counts():
    rows = Counter(many(lambda: " ".join(children()), 1, 20))
    return [row for row in rows if R.random() < 0.7], rows


def scored_draw():
    triples = many(lambda: (R.randint(1, 9), R.randint(9, 20), R.randint(9, 20)))
    return triples, letters(range(len(triples)))


def any_p(event):
    return Random(repr(event)).random()


def item(labels="ABC"):
    side = R.choice([None, None, "left", "right"])
    distance = R.choice([(True, False), (False, False), (False, True)])
    return {
        **{"label": R.choice(labels), "tag": R.choice("TU"), "word": R.choice("vw")},
        **{"has_verb": R.random() < 0.5, "head": side and R.choice("AB"), "side": side},
        **{"distance": side and distance, "score": R.random(), "tree": phrase()},
    }


def rival_items():
    first = item()
    return many(lambda: first | dict(R.sample([*item().items()], 3)), 1, 12)


def items_and_steps():
    factors = table("ABCD", lambda: table(letters("ABCD", 0, 3)))

    def steps(old):
        return [
            old | {"label": label, "score": old["score"] * factor}
            for label, factor in factors[old["label"]].items()
        ]

    return [old | {"score": R.random()} for old in rival_items()], steps


def training_and_event():
    def event():
        kind, size = R.choice([("root", 0), ("head", 3), ("modifier", 6), ("word", 8), ("word", 2)])
        context = (
            *R.choices("VW" if kind == "word" else "AB", [6, 1], k=size),
            *["TOP"] * (size < 3),
        )
        return kind, context, R.choice("wxyz")

    return many(event, 0, 60), *({*letters(x)} for x in ("ABC", "TUVW", "wxy")), event()


MAKERS = {
    "advice.adagrad": lambda: (letters([R.gauss(0, 1) for _ in range(5)], 0), R.random()),
    "advice.best_gain": lambda: (
        table(combinations(range(8), 2), lambda: R.gauss(0, 3)),
        *sorted(R.sample(range(8), 2)),
    ),
    "advice.advised": lambda: (
        -100 * R.random(),
        many(lambda: (R.choice(["tag", "head", "phrase"]), R.choice([0.01, 0.4, 0.99])), 0),
        table(["tag", "head", "phrase"]),
    ),
    "blindness.annotate": lambda: (phrase(),),
    "blindness.f_of_draw": scored_draw,
    "changing.better_and_worse": lambda: tuple(letters([0, 66.7, 67, 100], 9, 9) for _ in "ab"),
    "changing.had_pp": lambda: (
        {"had_pp": R.random() < 0.3},
        R.choice(phrases()).label(),
        R.random() < 0.5,
    ),
    "charts.best_cell": cell,
    "charts.build": pointers,
    "charts.inside_cell": cell,
    "chunks.chunk_f": chunkings,
    "chunks.favourites": untied_sentences,
    "chunks.folds": lambda: (letters("stuvw", 10, 30), R.randint(2, 10)),
    "chunks.to_iobes": lambda: (sentence().chunk_tags[: R.randint(1, 20)],),
    "clauses.coverage": lambda: (
        "A",
        set(letters("pqr", 0, 2)),
        many(lambda: (set(letters("pqr", 0, 4)), R.choice("ABC")), 0),
    ),
    "clauses.most_specific": lambda: (s := sentence(), R.randrange(len(s))),
    "contexts.fragments": lambda: (over_tags(phrase()),),
    "contexts.loss": lambda: (counts(), counts()),
    "deciding.classify": lambda: (
        decision_tree(R.randint(0, 4)),
        table(["f1", "f2", "f3", "f4"], lambda: R.choice("xyz")),
    ),
    "deciding.gain_ratio": examples,
    "descriptions.description_length": rows_and_counts,
    "entropy.entropy": lambda: (sentence().chunk_tags,),
    "entropy.gain": examples,
    "events.next_distance": lambda: (
        R.choice([(True, False), (False, False), (False, True)]),
        R.choice(children()),
        R.choice([True, False]),
    ),
    "events.steps": lambda: (row := children() + children(), R.randrange(len(row))),
    "frames.is_complement": modifier,
    "frames.use_up": lambda: frame_and([], []),
    "gaps.thread": with_trace,
    "gaps.use_up": lambda: frame_and(["TRACE", "S-C+gap", "VP+gap"] * 2, letters(["+gap"], 0, 1)),
    "grammars.estimate": lambda: (many(phrase),),
    "grammars.tree_probability": lambda: (t := phrase(), table(rules(t)[R.randrange(2) :])),
    "heads.find_head": head_row,
    "heads.lexicalise": without_punctuation,
    "heads.mark_base": lambda: (R.choice(pocket()),),
    "maps.look_up": lambda: (
        many(lambda: (R.choice("ABC"), R.random(), many(R.random))),
        R.random(),
    ),
    "maps.update": lambda: (many(R.random), R.random(), R.random(), R.random()),
    "mattered.chance_of_new": lambda: (Counter(rules(phrase())),),
    "mattered.relation_score": dependencies,
    "maxent.gradient": lambda: (
        table(product("pqrs", "ABCD"), lambda: R.gauss(0, 2)),
        many(lambda: (R.sample("pqrs", R.randint(1, 4)), R.choice("ABCD"))),
    ),
    "maxent.softmax": lambda: (table(letters("ABCDEF"), lambda: R.choice([-2, 0.5, 3, 1000])),),
    "neighbours.distance": lambda: (
        *(letters("xyz", 6, 6) for _ in "ab"),
        letters([0.1, 0.7], 6, 6),
    ),
    "neighbours.votes": lambda: (
        many(lambda: (R.randrange(8) / 4, R.choice("ABC")), 1, 20),
        R.randint(1, 6),
    ),
    "nested.collapse": level,
    "parser.add_item": lambda: (rival_items(),),
    "parser.choose_root": lambda: (many(item, 0), any_p),
    "parser.events": lambda: (Model1(base_nps=False).prepare(R.choice(pocket())),),
    "parser.join": lambda: (many(item, 0, 5), many(item, 0, 5), R.choice(["left", "right"]), any_p),
    "parser.train": training_and_event,
    "parser.unary_closure": items_and_steps,
    "parser.unary_steps": lambda: (item(), table("ABC", lambda: R.sample("ABCDE", 4)), any_p),
    "project.unseen": lambda: (R.choices(s := many(sentence, 5), k=6), R.sample(s, 4)),
    "recursion.depth": lambda: (box(phrase()),),
    "recursion.log_add": lambda: tuple(-R.choice([5, 3000]) * R.random() for _ in "ab"),
    "recursion.readings": lambda: (
        "".join(letters("xy", 1, 7)),
        set(many(lambda: "".join(letters("xy", 1, 3)))),
    ),
    "refining.refine": untied_words,
    "search.beam": lambda: (
        [(label, R.random() ** 9, R.random()) for label in dict.fromkeys(letters("ABCDEFG", 0))],
        10 ** (4 * R.random()),
    ),
    "search.joins": lambda: (R.randint(1, 25),),
    "smoothing.interpolate": lambda: (
        many(lambda: Counter(letters("xyz", 0, 4)), 0, 6),
        R.choice("wxyz"),
        R.randint(4, 999),
    ),
    "smoothing.weight": lambda: (len(seen := letters("tuvwxyz", 0, 30)), len(set(seen))),
    "special.contexts": lambda: (children() + letters([",", ":", "CC"], 0, 2) + children(),),
    "special.raise_commas": with_commas,
    "stacking.best_n": teams,
    "stacking.look_up": untied_vote,
    "surprisal.of_word": next_word,
    "tags.joint": lambda: hmm(tagged=True),
    "tags.viterbi": hmm,
    "tour.majority": lambda: (sentence().chunk_tags,),
    "transducers.merge": automaton,
    "trees.bracketings": lambda: (R.randint(1, 30),),
    "trees.phrase_spans": lambda: (phrase(), R.randrange(9)),
    "votes.majority": lambda: (tuple(letters("PQRS")),),
    "votes.precision_recall": vote,
    "votes.tag_pair": vote,
    "votes.tag_precision": vote,
    "votes.tot_precision": vote,
}
