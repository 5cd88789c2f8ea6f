r"""Grammars as text, in NLTK's notation with a little more room:

    %start S                         # otherwise the first rule's left side, if that is a phrase
    S  -> NP VP [1.0]
    NP -> PRP$ N [1e-05] | NP 'and' NP [1/3]
        | "o'clock" [0.66665667]

Words are quoted, and a quote of the same kind inside one is doubled. Labels may be any of the
treebank's, `#` and `''` included; a backslash lets a label hold any other character. If no rule has
a probability, the rules for each label share it equally.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from fractions import Fraction

import nltk

from headway.errors import HeadwayError, require
from headway.parsing.pcfg.rules import Grammar, Rule, Shape, Symbol, Word
from headway.words import TOKEN

_TOKEN = re.compile(
    r"""\s*(?:
        (?P<arrow>->|→)
      | (?P<bar>\|)
      | \[(?P<probability>[^\[\]]*)\]
      | (?P<label>''(?!')(?:\\.|[^\s|\[\]\\'"])*
          | (?!['"‘’“”])(?:\\.|(?!->)[^\s|\[\]\\→])+)
      | (?P<word>'(?:[^']|'')+'|"(?:[^"]|"")+")
    )""",
    re.VERBOSE,
)
_COMMENT = re.compile(r"\s*#(?!\S*\s*->\s*['\"]#['\"])")  # but `# -> '#'` is the treebank's rule
_WORDS = re.compile(r"""'[^']*'|"[^"]*"|\\.""")
_FEATURES = re.compile(r"\w+\[\s*[+?-]?[A-Za-z]{2}[^\[\]]*\]|\w+\[[^\[\]]*\w=[^\[\]]*\]")

Entry = tuple[str, Shape, float | None]
"""Where a rule was written, its sides, and its probability if it has one."""


def read(text: str) -> Grammar:
    """The grammar that a text describes."""
    entries: list[Entry] = []
    start = lhs = None
    for number, line in _lines(text):
        try:
            if declared := re.fullmatch(r"%\s*start\s+((?:\\.|\S)+)\s*(#.*)?", line, re.I):
                start = _unescape(declared[1])
                continue
            if features := _FEATURES.search(_WORDS.sub("", line).partition("#")[0]):
                raise HeadwayError(
                    f"{features[0]:.40} has features, and a PCFG has none: "
                    "give each form a label of its own, such as N_sg and N_pl"
                )
            tokens = list(_tokens(line))
            if tokens[0][0] == "bar" and lhs:
                tokens = tokens[1:]
            else:
                lhs, tokens = _left_side(tokens), tokens[2:]
            entries += [(f"line {number}", (lhs, rhs), p) for rhs, p in _right_sides(tokens)]
        except HeadwayError as error:
            raise HeadwayError(f"line {number}: {error}") from None
    return _grammar(start, entries)


def read_rule(text: str) -> Shape:
    """The sides of one rule, such as `NP -> DT NN`."""
    tokens = list(_tokens(text.strip()))
    lhs, sides = _left_side(tokens), list(_right_sides(tokens[2:]))
    require(len(sides) == 1, f"expected one rule, not {text!r}")
    return lhs, sides[0][0]


def from_nltk(grammar: nltk.CFG) -> Grammar:
    """The same grammar as NLTK's."""
    entries: list[Entry] = []
    for number, rule in enumerate(grammar.productions(), start=1):
        require(rule.rhs(), f"rule {number}: the right side of {rule.lhs()} is empty")
        rhs = (str(s) if isinstance(s, nltk.Nonterminal) else Word(str(s)) for s in rule.rhs())
        probability = rule.prob() if isinstance(grammar, nltk.PCFG) else None
        entries.append((f"rule {number}", (str(rule.lhs()), tuple(rhs)), probability))
    return _grammar(str(grammar.start()), entries)


def to_nltk(grammar: Grammar) -> nltk.PCFG:
    """The same grammar, for NLTK's parsers."""
    rules = []
    for rule in grammar.rules.values():
        rhs = [s.text if isinstance(s, Word) else nltk.Nonterminal(s) for s in rule.rhs]
        lhs = nltk.Nonterminal(rule.lhs)
        rules.append(nltk.ProbabilisticProduction(lhs, rhs, prob=rule.probability))
    try:
        return nltk.PCFG(nltk.Nonterminal(grammar.start), rules)
    except ValueError as error:
        raise HeadwayError(f"NLTK refuses the grammar: {error}") from error


def write(grammar: Grammar) -> str:
    """Text from which `read` gives the same rules and probabilities."""
    rules = [rule for rules in grammar.expansions.values() for rule in rules]
    is_implied = _default_start([(rule.lhs, rule.rhs) for rule in rules]) == grammar.start
    return f"%start {_escape(grammar.start)}\n" * (not is_implied) + "".join(
        f"{_escape(rule.lhs)} -> {' '.join(map(_escape, rule.rhs))} [{rule.probability!r}]\n"
        for rule in rules
    )


def no_tree(start: str, rules: Iterable[Rule]) -> str:
    """What to say of a sentence with no tree. The start symbol may not be the one meant."""
    shapes, reached = [(rule.lhs, rule.rhs) for rule in rules], set[Symbol]([start])
    while more := {s for lhs, rhs in shapes if lhs in reached for s in rhs} - reached:
        reached |= more
    message = "the grammar has no tree for this sentence"
    above = [lhs for lhs, rhs in shapes if lhs not in reached and not reached.isdisjoint(rhs)]
    if start in ("S", "TOP") or not above:
        return message
    meant = "S" if "S" in above else above[0]
    return f"{message}. Its start symbol is {start}: to start from {meant}, add %start {meant}"


def _lines(text: str) -> Iterator[tuple[int, str]]:
    """Numbered lines without comments. One that ends in a backslash runs on."""
    begun = ""
    for number, line in enumerate(
        [*re.split(r"\r\n?|\n", text.removeprefix("\ufeff")), ""], start=1
    ):
        line, begun = f"{begun} {line}".strip(), ""
        if _COMMENT.match(line):
            continue
        if line.endswith("\\"):
            begun = line[:-1]
        elif line:
            yield number, line


def _tokens(line: str) -> Iterator[tuple[str, str]]:
    position, kind = 0, None
    while position < len(line):
        rest = line[position:].lstrip()
        if rest.startswith("#") and (kind == "probability" or (kind and "[" not in rest)):
            return
        match = _TOKEN.match(line, position)
        if not match:
            hint = "a word needs a straight quote on each side"
            hint = "a probability looks like [0.5]" if rest[0] in "[]" else hint
            raise HeadwayError(f"cannot read {rest[:30]}: {hint}")
        position, kind = match.end(), str(match.lastgroup)
        yield kind, match[kind]


def _left_side(tokens: list[tuple[str, str]]) -> str:
    kinds = [kind for kind, _ in tokens[:2]]
    require(kinds == ["label", "arrow"], "a rule starts with one label and ->, as in S -> NP VP")
    return _unescape(tokens[0][1])


def _right_sides(
    tokens: list[tuple[str, str]],
) -> Iterator[tuple[tuple[Symbol, ...], float | None]]:
    rhs: list[Symbol] = []
    probability = None
    for kind, text in [*tokens, ("bar", "")]:
        require(kind != "arrow", "there is a second ->: put each rule on a line of its own")
        if kind == "bar":
            require(rhs, "a right side is empty: every rule must make at least one symbol")
            yield tuple(rhs), probability
            rhs, probability = [], None
            continue
        require(probability is None, f"expected | between a probability and {text}")
        if kind == "probability":
            probability = _probability(text)
        elif kind == "word":
            rhs.append(Word(text[1:-1].replace(text[0] * 2, text[0])))
        else:
            rhs.append(_unescape(text))


def _probability(text: str) -> float:
    try:
        return float(Fraction(text.replace(" ", ""))) if "/" in text else float(text)
    except (ValueError, ArithmeticError):
        raise HeadwayError(f"[{text}] is not a probability, such as [0.5] or [1/3]") from None


def _grammar(start: str | None, entries: list[Entry]) -> Grammar:
    require(entries, "the grammar has no rules")
    choices = Counter(lhs for _, (lhs, _), _ in entries)
    weighted = any(probability is not None for *_, probability in entries)
    rules: dict[Shape, Rule] = {}
    for place, (lhs, rhs), probability in entries:
        rule = Rule(lhs, rhs, 1 / choices[lhs] if probability is None else float(probability))
        require(probability is not None or not weighted, f"{place}: {rule} has no probability")
        require(0 <= rule.probability <= 1, f"{place}: {rule!r} needs a probability from 0 to 1")
        require((lhs, rhs) not in rules, f"{place}: {rule} is there twice")
        require("''" not in rhs or choices["''"], f"{place}: a word cannot be empty")
        require(
            all(TOKEN.fullmatch(s.text) for s in rhs if isinstance(s, Word)),
            f"{place}: {rule} has a space in a word: quote each word by itself",
        )
        rules[lhs, rhs] = rule
    start = start or _default_start(list(rules))
    require(start in choices, f"the start symbol {start} has no rules")
    return Grammar(start, rules.values())


def _default_start(rules: list[Shape]) -> str:
    """The first rule's left side, unless the grammar lists words before its phrases."""
    phrases = [lhs for lhs, rhs in rules if not all(isinstance(s, Word) for s in rhs)]
    used = {symbol for lhs, rhs in rules for symbol in rhs if symbol != lhs}
    first = rules[0][0]
    if first in phrases or first not in used:
        return first
    return next((lhs for lhs in phrases if lhs not in used), "S" if "S" in phrases else phrases[0])


def _escape(symbol: Symbol) -> str:
    if isinstance(symbol, Word) or symbol == "''":
        return str(symbol)
    return re.sub(r"""[\s|\[\]\\→]|^['"‘’“”#%]|-(?=>)""", r"\\\g<0>", symbol)


def _unescape(label: str) -> str:
    return re.sub(r"\\(.)", r"\1", label)
