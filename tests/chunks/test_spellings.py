import pytest

from headway import scoring
from headway.chunking import Baseline
from headway.chunks.schemes import convert

CLEAN = ["B-NP", "I-NP", "I-NP", "O", "B-VP"]


@pytest.mark.parametrize(
    "spelt",
    [
        "NP-B NP-I NP-I O VP-B",
        "NP_B NP_M NP_E O VP_S",
        "B-NP M-NP E-NP O S-VP",
        "B-NP M-NP E-NP O W-VP",
        "B_NP I_NP I_NP O B_VP",
        "B.NP I.NP L.NP O U.VP",
        "b-np i-np i-np o b-vp",
        "NP-I NP-I NP-I O VP-I",
        "B-NP I-NP I-NP _ B-VP",
    ],
)
def test_every_spelling_marks_the_same_chunks(spelt):
    tags = spelt.split()
    assert convert(tags, "iob2") == CLEAN
    assert scoring.chunks([CLEAN], [tags]).f == 100
    sentence = list(zip("abcde", "ABCDE", tags, strict=True))
    assert Baseline().fit([sentence]).predict([sentence])[0].chunk_tags == CLEAN


def test_bare_bmes():
    assert convert(list("BMES"), "iob2") == list("BIIB")


@pytest.mark.parametrize("labels", ["V-I N-M ADJ", "N-S V-M", "S O M", "B M NOUN", "0 1 _"])
def test_plain_labels_that_look_like_tags_stay(labels):
    assert convert(labels.split(), "iob2")[-1] == labels.split()[-1]
    assert "I" not in convert(labels.split(), "iob2")
