"""The ten learners as the lessons meet them: on one sentence, and on held-out data.

Ten learners take minutes to train, so a lesson uses the full-size ones only once `headway prepare`
has made them. Until then they learn from the first `SMALL` sentences. A kernel keeps to the size
that it began with, since `prepare` may end in the middle of a lesson.
"""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

from headway import corpus
from headway.chunking import Chunker
from headway.chunks import Chunked
from headway.combining import BestMethod, Ensemble, Outputs, Tuning, predict_cached, ten_learners
from headway.combining.data.members import named, trained_copy
from headway.combining.data.training import trained_team
from headway.course.materials.models import with_encoder
from headway.errors import require_choice
from headway.storage import cache_folder, fit_cached
from headway.storage.cache import is_cached
from headway.systems import LEARNERS, untrained

SMALL = 2000


def running_sentence() -> Chunked:
    """The model-labelled sentence that passes through every learner.

    It was chosen for its three traps: "remaining" looks like a verb, "yesterday" looks like the end
    of the noun phrase before it, and "after" looks like the start of a PP.
    """
    words = "The bank sold its remaining shares yesterday after prices fell ."
    tags = "DT NN VBD PRP$ VBG NNS NN IN NNS VBD ."
    chunks = "B-NP I-NP B-VP B-NP I-NP I-NP B-NP B-SBAR B-NP B-VP O"
    return Chunked(zip(words.split(), tags.split(), chunks.split(), strict=True))


@dataclass(frozen=True, repr=False)
class HeldOut:
    """What some learners say of the last tenth of the training data, which they did not see."""

    outputs: Outputs
    gold: list[Chunked]
    train: list[Chunked]
    """What they learned from."""
    is_full: bool
    """Is this the real corpus, and `train` all of its other nine tenths?"""

    def __repr__(self) -> str:
        line = f"Trained on {len(self.train):,} sentences, and scored on {len(self.gold):,} others."
        advice = "\nFor the full figures, run `headway prepare`, and then restart the kernel."
        return line + ("" if self.is_full else advice)


def held_out(*names: str, full: bool = False) -> HeldOut:
    """The answers of the named learners, or with no names of the ten.

    `full=True` trains them at full size, even if they have not been prepared.
    """
    for name in names:
        require_choice("the learner's name", name, [*LEARNERS, "encoder chunker"])
    members = [untrained(n) if n in LEARNERS else with_encoder(n) for n in names] or ten_learners()
    train, gold, is_full = _split(full)
    return HeldOut(predict_cached(members, train, gold), gold, train, is_full)


def best_chunker() -> Ensemble:
    """`BestChunker`'s team, trained on what the learners of `held_out` learn from."""
    team, (train, _, _) = untrained("best chunker"), _split()
    return Ensemble.from_trained(trained_team(named(team.members), train, 1), team.combiner)


def best_member(name: str) -> Chunker:
    """One of that team, at full size."""
    return trained_copy(untrained("best chunker").members[name], _split(full=True)[0])


def team_of_ten() -> Ensemble:
    """The full-size team if it has been prepared, and otherwise the learners of `held_out`."""
    if _is_prepared():
        return full_team()
    small = held_out()
    members = [fit_cached(learner, small.train) for learner in ten_learners()]
    return Ensemble.from_trained(members, BestMethod(), tuning=Tuning(small.outputs, small.gold))


def full_team() -> Ensemble:
    """Training it also leaves each learner, and its held-out answers, in the cache."""
    _was_prepared.cache_clear()  # whoever asks for it wants the full size from now on
    return fit_cached(untrained("ensemble"), corpus.conll2000().train)


def _split(full: bool = False) -> tuple[list[Chunked], list[Chunked], bool]:
    conll = corpus.conll2000()
    sentences = list(conll.train)
    cut = len(sentences) * 9 // 10
    is_full = (full or _is_prepared()) and not conll.is_pocket
    return sentences[: cut if is_full else min(cut, SMALL)], sentences[cut:], is_full


def _is_prepared() -> bool:
    return _was_prepared(cache_folder(), corpus.conll2000().name)


@cache
def _was_prepared(folder: Path, corpus_name: str) -> bool:
    """When this kernel first asked."""
    return is_cached(untrained("ensemble"), corpus.conll2000().train)
