"""Part-of-speech tagging: the taggers that the parsers use, and a small HMM to learn from."""

from headway.tagging.encoded import EncoderTagger
from headway.tagging.hmm import HMM
from headway.tagging.tagger import Tagger
from headway.tagging.trellis import Trellis

__all__ = ["HMM", "EncoderTagger", "Tagger", "Trellis"]
