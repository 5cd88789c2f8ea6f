"""The assignment on a vote. Two of its systems share a blind spot, for the student to find."""

from collections import Counter
from fractions import Fraction
from itertools import combinations, permutations
from math import prod
from random import Random
from typing import NamedTuple

from headway.course.classroom.assignment import Answer, Assignment, Question, listed, table

SYSTEMS = ("Ida", "Jo", "Kit")
TAGS = "BIO"


class Word(NamedTuple):
    """A word of the tuning data."""

    said: str
    """A letter for each system's tag."""
    right: str


def assignment(random: Random) -> Assignment:
    past = draw(random)
    header = ["Word", *SYSTEMS, "Right"]
    rows = [[number, *word.said, word.right] for number, word in enumerate(past, start=1)]
    half = len(rows) // 2
    beside = [
        [f"**{a[0]}**", *a[1:], f"**{b[0]}**", *b[1:]]
        for a, b in zip(rows, rows[half:], strict=False)
    ]
    setting = f"""\
Three chunkers have tagged {len(past)} words of tuning data with B, I or O. Take each word by
itself: their order means nothing. In a majority vote, a tie goes to {SYSTEMS[0]}.

{table(header * 2, beside)}"""
    texts = [f"{word.said}:{word.right}" for word in past]
    lines = "".join(f"    {' '.join(texts[i : i + 10])}\n" for i in range(0, len(texts), 10))
    data = f'words = """\n{lines}"""\npast = [(tuple(word[:3]), word[4]) for word in words.split()]'
    questions = [_ceilings(past), _left_out(random, past), _sixth_vote(random, past)]
    return Assignment("A vote", "14 and 25", setting, data, questions, *_analysis(past))


def draw(random: Random) -> list[Word]:
    """Tuning data on which the majority loses to its leader, for one plain reason."""
    leader = random.randrange(3)
    missed, instead = random.choice(list(permutations(TAGS, 2)))
    while True:
        past = []
        for right in random.choices(TAGS, k=40):
            said = [right if random.random() < 0.75 else random.choice(TAGS) for _ in SYSTEMS]
            if right == missed and random.random() < 0.5:
                said = [tag if s == leader else instead for s, tag in enumerate(said)]
            past.append(Word("".join(said), right))
        scores = _scores(past)
        shared = sorted(map(len, _shared_errors(past).values()))
        lost = _lost(past)
        voted = len(past) - lost.total()
        worst = lost.pop((missed, instead), 0)
        if (
            scores[leader] >= max(voted, sorted(scores)[1]) + 2
            and leader not in _accomplices(past)
            and shared[2] >= shared[1] + 3
            and worst >= max(lost.values(), default=0) + 3
            and len(_disputed(past)) > 1
        ):
            return past


def _ceilings(past: list[Word]) -> Question:
    groups = {said: Counter(w.right for w in past if w.said == said) for said, _ in sorted(past)}
    best = {said: max(rights.values()) for said, rights in groups.items()}
    either = [
        sum(_majority(word.said) == word.right or word.said[s] == word.right for word in past)
        for s in range(3)
    ]
    scores = _scores(past)
    leader = scores.index(max(scores))
    text = """\
Give each answer as a number of tuning words.

- `best rule`: a combiner sees only the three tags, so it must answer alike whenever they are alike.
  It may give any tag. What is the most that any combiner could get right?
- `best referee`: a referee knows the right tag, but may only choose between the majority's answer
  and that of the most accurate system. How many can the referee get right?"""
    terms = " + ".join(f"{times} for {said}" for said, times in best.items())
    answers = {
        "best rule": Answer(sum(best.values()), f"The commonest right tag each time: {terms}"),
        "best referee": Answer(
            either[leader], f"Words where the vote or {SYSTEMS[leader]} is right"
        ),
    }
    return Question("two ceilings", text, answers)


def _left_out(random: Random, past: list[Word]) -> Question:
    at, other = random.sample(_disputed(past), 2)
    text = f"""\
A vote should not be judged on a word that it was tuned on. So take one word out, tune on all the
others, and let the systems vote on it. What score does its **right** tag get?

- `TagPair`: take out word {at + 1}, and use TagPair.
- `Precision-Recall`: put that back, take out word {other + 1}, and use Precision-Recall."""
    answers = {}
    for name, terms in [
        ("TagPair", _tag_pair(past[at], past[:at] + past[at + 1 :])),
        ("Precision-Recall", _precision_recall(past[other], past[:other] + past[other + 1 :])),
    ]:
        answers[name] = Answer(sum(terms), " + ".join(map(str, terms)))
    return Question("a fair trial", text, answers)


def _sixth_vote(random: Random, past: list[Word]) -> Question:
    said = random.choice(sorted({word.said for word in past if len(set(word.said)) == 2}))
    tag, twice = random.choice(sorted(set(said))), random.randrange(3)

    def share(voters: list[int]) -> Answer:
        factors = {}
        for t in TAGS:
            cases = [word.said for word in past if word.right == t]
            agreeing = [sum(case[s] == said[s] for case in cases) for s in voters]
            factors[t] = [(len(cases), len(past)), *((n + 1, len(cases) + 3) for n in agreeing)]
        scores = {t: prod(Fraction(*pair) for pair in factors[t]) for t in TAGS}
        working = [f"{t}: " + " × ".join(f"{a}/{b}" for a, b in factors[t]) for t in TAGS]
        return Answer(scores[tag] / sum(scores.values()), "; ".join(working))

    proposals = ", ".join(f"{system} says {t}" for system, t in zip(SYSTEMS, said, strict=True))
    text = f"""\
Here is a vote that the lesson did not have. Suppose that the right tag is *t* on *n* of the tuning
words. Its score is *n* / {len(past)}, times one factor for each system: (*k* + 1) / (*n* + 3),
where *k* counts those of the *n* words on which the system said what it says now. All three tags
get a score, and the scores are then scaled to add up to 1.

On a new word, {proposals}.

- `three voters`: what is the scaled score of {tag}?
- `with a copy`: what does it become if an exact copy of {SYSTEMS[twice]} joins as a fourth
  system?"""
    answers = {"three voters": share([0, 1, 2]), "with a copy": share([0, 1, 2, twice])}
    return Question("a sixth vote", text, answers)


def _analysis(past: list[Word]) -> tuple[str, list[str]]:
    text = """\
Sam expected the majority of these three to beat each of them. Find out what happened.

1. Compare the majority with each system. On which words does it spoil the best system's answer, and
   on which does it rescue it?
2. Sort the majority's errors by the right tag and the tag that it gave. What stands out, and which
   systems are behind it? Support that with counts.
3. Which of the lesson's five votes is best placed to cure this, and why?
4. Sam tunes that vote on these words, scores it on the same words, and reports the gain. What is
   wrong with that, and what should Sam do?"""
    scores = _scores(past)
    leader = scores.index(max(scores))
    marks = [(word.said[leader] == word.right, _majority(word.said) == word.right) for word in past]
    spoiled, rescued = (
        listed(n for n, mark in enumerate(marks, start=1) if mark == kind)
        for kind in [(True, False), (False, True)]
    )
    lost = _lost(past)
    [((missed, instead), times)] = lost.most_common(1)
    pairs = {" and ".join(SYSTEMS[s] for s in pair): n for pair, n in _shared_errors(past).items()}
    culprits = " and ".join(SYSTEMS[s] for s in _accomplices(past))
    return text, [
        f"Words right: {', '.join(f'{name} {n}' for name, n in zip(SYSTEMS, scores, strict=True))}"
        f", the majority {len(past) - lost.total()}. Against {SYSTEMS[leader]}, spoiled: "
        f"{spoiled}; rescued: {rescued}.",
        f"In {times} of its {lost.total()} errors it gives {instead} for {missed}. {culprits} "
        "make that mistake together, and outvote the third. Words on which both of a pair are "
        f"wrong: {', '.join(f'{pair} {len(words)}' for pair, words in pairs.items())}.",
        f"TagPair, which alone can learn what it means when {culprits} both say {instead} while "
        f"{SYSTEMS[leader]} says {missed}. The others weigh each system by itself, and so count "
        "two witnesses where there is one. Give half for another vote if its tally is worked out "
        "and cures these words.",
        "The weights have seen the answers, so the gain is too hopeful, above all for TagPair, "
        "whose counts here are tiny. Sam should cross-validate or use fresh words, and with so "
        "few should give an interval too.",
    ]


def _majority(said: str) -> str:
    return max(said, key=said.count)


def _scores(past: list[Word]) -> list[int]:
    """How many words each system gets right."""
    return [sum(word.said[s] == word.right for word in past) for s in range(3)]


def _lost(past: list[Word]) -> Counter[tuple[str, str]]:
    """The majority's errors, by the right tag and the tag that it gave."""
    return Counter((w.right, _majority(w.said)) for w in past if _majority(w.said) != w.right)


def _shared_errors(past: list[Word]) -> dict[tuple[int, int], list[Word]]:
    return {
        (a, b): [word for word in past if word.right not in (word.said[a], word.said[b])]
        for a, b in combinations(range(3), 2)
    }


def _accomplices(past: list[Word]) -> tuple[int, int]:
    shared = _shared_errors(past)
    return max(shared, key=lambda pair: len(shared[pair]))


def _disputed(past: list[Word]) -> list[int]:
    """The words that some got right and some wrong, and whose TagPair score is no whole number."""
    return [
        at
        for at, word in enumerate(past)
        if 0 < word.said.count(word.right) < 3
        and sum(_tag_pair(word, past[:at] + past[at + 1 :])) % 1 > 0
    ]


def _tag_pair(word: Word, past: list[Word]) -> list[Fraction]:
    """What each pair gives to the word's right tag."""

    def marks(*systems: int) -> list[bool]:
        alike = [w for w in past if all(w.said[s] == word.said[s] for s in systems)]
        return [w.right == word.right for w in alike]

    return [
        _share(marks(a, b)) if marks(a, b) else (_share(marks(a)) + _share(marks(b))) / 2
        for a, b in combinations(range(3), 2)
    ]


def _precision_recall(word: Word, past: list[Word]) -> list[Fraction]:
    """What each system gives to the word's right tag, which one of them proposed."""
    tag = word.right
    return [
        _share([w.right == tag for w in past if w.said[s] == tag])
        if word.said[s] == tag
        else _share([w.said[s] != tag for w in past if w.right == tag])
        for s in range(3)
    ]


def _share(marks: list[bool]) -> Fraction:
    return Fraction(sum(marks), len(marks) or 1)
