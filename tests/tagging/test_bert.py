import math

import numpy as np
import pytest
from tagging import tiny_bert
from tagging.tiny_bert import HEADS, PIECES, WIDTH

from headway import HeadwayError
from headway.tagging.bert import Encoder
from headway.tagging.vectors import LAYERS


def by_the_book(weights, pieces):
    """The states after layers 1, 3 and 5, a piece and a head at a time, with the exact GELU."""

    def dense(name, x):
        return weights[f"{name}.weight"].astype(float) @ x + weights[f"{name}.bias"]

    def norm(name, x):
        standard = (x - x.mean()) / x.std()
        return standard * weights[f"{name}.LayerNorm.weight"] + weights[f"{name}.LayerNorm.bias"]

    def attended(name, x, others):
        size, heard = WIDTH // HEADS, []
        for head in (slice(h * size, (h + 1) * size) for h in range(HEADS)):
            query = dense(f"{name}.query", x)[head]
            odds = [math.exp(query @ dense(f"{name}.key", y)[head] / size**0.5) for y in others]
            heard += list(np.average([dense(f"{name}.value", y)[head] for y in others], 0, odds))
        return np.array(heard)

    def through(name, x, others):
        heard = attended(f"{name}.attention.self", x, others)
        x = norm(f"{name}.attention.output", x + dense(f"{name}.attention.output.dense", heard))
        inner = [z * (1 + math.erf(z / 2**0.5)) / 2 for z in dense(f"{name}.intermediate.dense", x)]
        return norm(f"{name}.output", x + dense(f"{name}.output.dense", inner))

    own, place, kind = (
        weights[f"embeddings.{name}_embeddings.weight"]
        for name in ("word", "position", "token_type")
    )
    layers = [
        [
            norm("embeddings", own[PIECES.index(p)] + place[i] + kind[0])
            for i, p in enumerate(pieces)
        ]
    ]
    for n in range(5):
        layers.append([through(f"encoder.layer.{n}", x, layers[-1]) for x in layers[-1]])
    return np.hstack(layers[1::2])


def test_a_words_vector_is_the_mean_of_its_pieces_by_the_book(tmp_path):
    weights = tiny_bert.write(tmp_path)
    pieces = ["[CLS]", '"', "the", "dog", "##s", "(", "[UNK]", "[UNK]", "[SEP]"]
    states = by_the_book(weights, pieces)
    expected = [states[1], states[2], states[3:5].mean(0), *states[5:8]]
    found = Encoder(tmp_path).vectors([["``", "The", "dogs", "-LRB-", "zebra", "\u200b"]], LAYERS)
    assert found == pytest.approx(np.array(expected), abs=0.01)


def test_sentences_that_are_read_together_do_not_hear_each_other(tmp_path):
    tiny_bert.write(tmp_path)
    encoder, sentences = Encoder(tmp_path), [["dogs", "bark"], ["the", "dog", "."]]
    alone = np.vstack([encoder.vectors([words], LAYERS) for words in sentences])
    assert encoder.vectors(sentences, LAYERS) == pytest.approx(alone, abs=1e-4)


def test_the_longest_sentence_of_the_longest_words_is_read(tmp_path):
    tiny_bert.write(tmp_path)
    vectors = Encoder(tmp_path).vectors([["dog" + "s" * 50] * 500], LAYERS)
    assert vectors.shape == (500, 3 * WIDTH) and np.isfinite(vectors).all()


@pytest.mark.parametrize("name", ["config.json", "tokenizer.json", "model.safetensors"])
def test_a_file_that_is_cut_or_missing_is_an_error(tmp_path, name):
    tiny_bert.write(tmp_path)
    (tmp_path / name).write_bytes((tmp_path / name).read_bytes()[:-9])
    with pytest.raises(HeadwayError, match="cut off or damaged"):
        Encoder(tmp_path)
    (tmp_path / name).unlink()
    with pytest.raises(HeadwayError, match=f"has no {name}"):
        Encoder(tmp_path)


def test_another_kind_of_model_is_refused(tmp_path):
    tiny_bert.write(tmp_path)
    config = tmp_path / "config.json"
    config.write_text(config.read_text().replace('"bert"', '"gpt2"'))
    with pytest.raises(HeadwayError, match="must be a BERT"):
        Encoder(tmp_path)
