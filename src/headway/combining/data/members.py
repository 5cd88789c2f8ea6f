"""A team's members: any objects with `fit` and `predict`, ours or a student's, or NLTK's."""

from collections.abc import Iterable, Mapping
from copy import deepcopy
from typing import Any

import nltk

from headway.chunking import Chunker
from headway.chunking.sentences import Tagged, checksum, each, labelled
from headway.chunking.tagger import TaggingChunker
from headway.chunking.word_classes import without_taggers
from headway.chunks import Chunked
from headway.combining.data.adapters import Column, NLTKChunker, ParserChunker
from headway.errors import HeadwayError, require
from headway.parsing.parser import Parser
from headway.storage import fit_cached, model
from headway.tagging import vectors

Members = Iterable[Any] | Mapping[str, Any]
"""Chunkers in a list, or under names of the caller's choosing."""


def named(members: Members) -> dict[str, Any]:
    """Check the members, and give each a name that no other has."""
    is_group = isinstance(members, Iterable) and not isinstance(members, str)
    require(is_group, f"members must be a list of chunkers, not {members!r:.40}")
    team = dict(members) if isinstance(members, Mapping) else _numbered(members)
    require(team, "an ensemble needs at least one member")
    team = {name: NLTKChunker(m) if _is_nltks(m) else m for name, m in team.items()}
    for name, member in team.items():
        require(not isinstance(member, Parser), f"{name} joins as ParserChunker(parser, trees)")
        require(isinstance(name, str), f"a member's name is text, not {name!r}")
        if isinstance(member, type):
            raise HeadwayError(f"a member is an object, not a class: write {member.__name__}()")
        for method in ("fit", "predict"):
            has_it = callable(getattr(member, method, None))
            require(has_it, f"{name} cannot be a member: it has no {method} method")
    return team


def is_ours(member: Any) -> bool:
    return isinstance(member, Chunker) and model.is_ours(type(member))


def is_cacheable(member: Any) -> bool:
    """Do its settings and our code say all about it? We cannot tell when a student's changes."""
    if type(member) is ParserChunker:
        return model.is_ours(type(member.parser))
    return _is_learner(member)


def encoders_of(member: Any) -> list[str]:
    """The fingerprint of any encoder that it is to read. If there is none to be had, it fails."""
    return [vectors.encoder().fingerprint] if getattr(member, "reads_encoder", False) else []


@without_taggers()
def trained_copy(member: Any, sentences: list[Chunked]) -> Any:
    """Train a copy, so that nothing of the caller's changes. Our learners come from the cache."""
    if _is_learner(member):
        return fit_cached(member.clone(), sentences)
    learner = member.clone() if is_ours(member) else _copied(member)
    learner.fit([Chunked(sentence) for sentence in sentences])
    if isinstance(learner, NLTKChunker) and not isinstance(learner.source, type):
        return learner  # it has learned nothing here
    if not isinstance(learner, Chunker | Column) and hasattr(learner, "__dict__"):
        vars(learner)["checksums"] = [checksum(sentence.words) for sentence in sentences]
    return learner


def proposals(name: str, member: Any, sentences: list[Tagged]) -> list[Chunked]:
    """A member's chunks. It is shown only words and tags, and never an empty sentence."""
    asked = [sentence for sentence in sentences if sentence.words]
    try:
        answers = member.predict([sentence.pairs() for sentence in asked]) if asked else []
    except HeadwayError as error:
        raise type(error)(f"{name}: {error}") from None
    require(isinstance(answers, Iterable), f"{name}.predict must return a list, not {answers!r}")
    answers = list(answers)
    require(
        len(answers) == len(asked),
        f"{name}.predict gave {len(answers):,} answers for {len(asked):,} sentences",
    )
    remaining = iter(answers)
    try:
        return each(lambda s: _chunked(s, next(remaining) if s.words else []), sentences)
    except HeadwayError as error:
        raise HeadwayError(f"{name}.predict, {error}") from None


def _chunked(sentence: Tagged, answer: Any) -> Chunked:
    """An answer may be triples, bare chunk tags, or NLTK's chunk tree."""
    is_list = isinstance(answer, Iterable) and not isinstance(answer, str)
    require(is_list, "expected a list of chunk tags or of (word, tag, chunk tag) triples")
    tags = labelled(answer)[1] if isinstance(answer, nltk.Tree) else list(answer)
    if not all(isinstance(tag, str) for tag in tags):
        tags = labelled(tags)[1]
    length = len(sentence.words)
    require(len(tags) == length, f"{len(tags)} chunk tags for {length} words")
    return sentence.chunked(labelled(zip(*sentence, tags, strict=True))[1])


def _copied(member: Any) -> Any:
    """A deep copy. NLTK's patterns hold a marker that stops working if it is copied too."""
    markers = vars(getattr(nltk, "redos", nltk)).values()
    return deepcopy(member, {id(marker): marker for marker in markers if type(marker) is object})


def _is_learner(member: Any) -> bool:
    is_basic = type(member).__module__.startswith("headway.chunking.")
    return is_ours(member) and (is_basic or isinstance(member, TaggingChunker))


def _is_nltks(member: Any) -> bool:
    return not hasattr(member, "fit") and issubclass(_class_of(member), nltk.ChunkParserI)


def _class_of(member: Any) -> type:
    member = member.source if isinstance(member, NLTKChunker) else member
    return member if isinstance(member, type) else type(member)


def _numbered(members: Iterable[Any]) -> dict[str, Any]:
    team: dict[str, Any] = {}
    for member in members:
        name = stem = _class_of(member).__name__
        count = 1
        while name in team:
            count += 1
            name = f"{stem} {count}"
        team[name] = member
    return team
