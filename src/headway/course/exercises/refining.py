"""The exercises of "Refining rules"."""

from collections import Counter
from collections.abc import Callable
from random import Random
from typing import Any

from headway.course.exercise import Case, Creation, Function
from headway.errors import HeadwayError

Words = list[tuple[dict[str, str], str]]


def _merits(
    words: Words, label: str | None, merit: Callable[[int, int], float]
) -> dict[tuple[str, str, str], float]:
    """For each exception to `label`, this function of its right and covered words."""
    covered = Counter(test for facts, _ in words for test in facts.items())
    right = Counter((*test, gold) for facts, gold in words for test in facts.items())
    return {e: merit(n, covered[e[:2]]) for e, n in right.items() if e[2] != label}


def _refiner(merit: Callable[[int, int], float], own: bool = False) -> Callable[..., Any]:
    """A search for the exception with the most merit."""

    def refine(words: Words, label: str) -> tuple[str, str, str] | None:
        merits = _merits(words, None if own else label, merit)
        best = max(merits, key=merits.__getitem__, default=None)
        return best if best and merits[best] > 0 else None

    return refine


def _margin(right: int, covered: int) -> int:
    return right - (covered - right)


def _words(text: str) -> Words:
    """From words such as `VB,IN,B`: the tag before, the tag after, and the label."""
    rows = (word.split(",") for word in text.split())
    return [({"before": before, "after": after}, gold) for before, after, gold in rows]


def _unless_none(words: Words, label: str) -> Any:
    return _refiner(lambda right, covered: _margin(right, covered) + 100)(words, label)


_BY_ACCURACY = "That picks the most accurate, which may cover just one word. Compare margins."


def _draw_words(rng: Random) -> Case | None:
    """Only with one best answer, since students break ties in their own ways."""
    features, label = ["before", "after", "tag"][: rng.randint(2, 3)], rng.choice("BIO")
    kinds = [({f: rng.choice(["DT", "IN", "VB"]) for f in features}, gold) for gold in "BBIIOO"]
    words = rng.choices(kinds, k=rng.randint(2, 9))
    margins = [m for m in _merits(words, label, _margin).values() if m > 0]
    return None if margins.count(max(margins, default=0)) > 1 else (words, label)


refine = Function(
    _refiner(_margin),
    cases=[
        (_words("DT,IN,I DT,TO,I VB,IN,B"), "I"),
        (_words("DT,IN,I DT,TO,I DT,CC,I DT,CC,B"), "I"),
        (_words("VB,CC,B VB,CC,B VB,CC,I VB,IN,B"), "I"),
        (_words("DT,IN,I DT,TO,I IN,CC,I IN,IN,O IN,TO,O"), "I"),
        (_words("DT,TO,B VB,CC,I VB,CC,B VB,IN,I VB,TO,B"), "B"),
        (_words("DT,CC,O DT,IN,B DT,IN,B IN,IN,B VB,CC,I VB,IN,I VB,TO,I"), "I"),
    ],
    mistakes={
        _refiner(_margin, own=True): "An exception must give another label than the rule's own.",
        _refiner(lambda right, covered: right): (
            "Take away the words that the exception would get wrong."
        ),
        _refiner(lambda right, covered: right / covered): _BY_ACCURACY,
        _refiner(lambda right, covered: right / covered * (2 * right > covered)): _BY_ACCURACY,
        _unless_none: "If no margin is above 0, there is no exception worth making: give `None`.",
    },
    draw=_draw_words,
)

_SENTENCES = [
    "We/PRP/B-NP sell/VBP/B-VP water/NN/B-NP",
    "We/PRP/B-NP sell/VBP/B-VP the/DT/B-NP water/NN/I-NP",
    "They/PRP/B-NP drink/VBP/B-VP tea/NN/B-NP",
    "They/PRP/B-NP keep/VBP/B-VP quiet/NN/B-ADJP",
    "We/PRP/B-NP keep/VBP/B-VP cash/NN/B-NP",
    "They/PRP/B-NP love/VBP/B-VP quiet/NN/B-NP",
]


def _fault(xml: Any) -> str | None:
    from headway.chunking import ALLiS

    try:
        model = ALLiS.from_xml(xml)
    except HeadwayError as error:
        tip = " A condition ends with `/>`, and each `<rule>` needs a `</rule>`."
        return f"ALLiS cannot read this: {error}." + tip * ("well-formed" in str(error))
    for text in _SENTENCES:
        gold = [token.split("/") for token in text.split()]
        [found] = model.predict([gold])
        for (word, _, label), (_, _, right) in zip(found, gold, strict=True):
            if label != right:
                return f"Your rules give `{found}`, where `{word}` should be {right}, not {label}."
    return None


def _with(exceptions: str) -> str:
    return f"""<allis scheme="iob2" direction="forward"><rule label="B-NP">
        <rule label="B-VP"><tag at="0" is="VBP"/></rule>
        <rule label="I-NP"><tag at="0" is="NN"/>{exceptions}</rule></rule></allis>"""


_AFTER_VERB = '<rule label="B-NP"><tag at="-1" is="VBP"/>{}</rule>'
_QUIET = '<rule label="B-ADJP"><word at="0" is="quiet"/>{}</rule>'

rules = Creation(
    _fault,
    [
        (_with(_AFTER_VERB.format("")), "`quiet` should be B-ADJP"),
        (_with(_AFTER_VERB.format(_QUIET.format(""))), "`quiet` should be B-NP"),
        (_with(_AFTER_VERB.format("") + _QUIET.format("")), "`quiet` should be B-ADJP"),
        (_with('<rule label="B-NP"></rule>'), "`water` should be I-NP"),
        (_with('<rule label="B-NP">'), "needs a `</rule>`"),
    ],
)
