"""A pretrained Transformer encoder (BERT: Devlin et al. 2019), run forwards in NumPy.

It cuts each word into pieces, and gives each piece a vector. Then, layer by layer:

    each piece takes in a weighted mean of the sentence's pieces     (attention)
    each piece goes through a small network of its own               (feed-forward)

so that in the end a word's vector depends on its whole sentence. We never change the weights.
"""

import hashlib
import json
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from pathlib import Path

import numpy as np
from safetensors import SafetensorError, safe_open
from tokenizers import Tokenizer

from headway.errors import HeadwayError, require
from headway.words import BRACKETS

FILES = ("config.json", "tokenizer.json", "model.safetensors")
DEPTH = 5  # an encoder needs this many layers, and is known by them
PIECES, WINDOW = 5, 100  # pieces of a word, and words at a time: BERT has 512 places

_ROWS = 16  # so many at a time stay in the processor's cache
_VOCABULARY = "embeddings.word_embeddings.weight"
_ATTENTION = ("query", "key", "value")
_AS_TYPED = {token: sign for sign, token in BRACKETS.items()} | {"``": '"', "''": '"'}


class Encoder:
    """The model in a folder that holds `FILES`, as Hugging Face stores them."""

    def __init__(self, folder: Path) -> None:
        for name in FILES:
            require((folder / name).is_file(), f"{folder} has no {name}")
        try:
            self._read(folder)
        except (OSError, KeyError, TypeError, ValueError, SafetensorError) as error:
            cause = error if isinstance(error, HeadwayError) else "a file is cut off or damaged"
            raise HeadwayError(f"cannot read the encoder in {folder}: {cause}") from error

    def _read(self, folder: Path) -> None:
        config = json.loads((folder / "config.json").read_bytes())
        is_bert = config["model_type"] == "bert" and config["hidden_act"] == "gelu"
        is_large = config["num_hidden_layers"] >= DEPTH
        require(is_bert and is_large, f"it must be a BERT with at least {DEPTH} layers")
        self._depth = config["num_hidden_layers"]
        self._heads, self._epsilon = config["num_attention_heads"], config["layer_norm_eps"]
        tokenizer = Tokenizer.from_file(folder / "tokenizer.json")
        tokenizer.padding = tokenizer.truncation = None
        self._tokenizer = tokenizer.compile()
        marks = self._tokenizer.encode("[CLS] [SEP] [UNK]", add_special_tokens=False)
        self._opening, self._closing, self._unknown = marks.ids
        # The weights stay on the disk until they are needed. That is slower, but saves 80 MB.
        self._file = safe_open(folder / "model.safetensors", "np", backend="pread")
        self._vocabulary = safe_open(folder / "model.safetensors", "np").get_slice(_VOCABULARY)
        self.vectors([["."]], [DEPTH])  # a weight that is missing shows now

    @cached_property
    def fingerprint(self) -> str:
        """What tells this encoder from another."""
        used = ("embeddings.", *(f"encoder.layer.{n}." for n in range(DEPTH)))
        digest = hashlib.sha256()
        for name in sorted(set(self._file.keys()) - {_VOCABULARY}):
            if name.startswith(used):
                digest.update(self._weights(name).data)
        return digest.hexdigest()[:16]

    def vectors(self, sentences: Iterable[Sequence[str]], layers: Sequence[int]) -> np.ndarray:
        """A row for each word of each sentence: the mean of its pieces' vectors, in each layer."""
        require(max(layers) <= self._depth, f"this model needs an encoder of {max(layers)} layers")
        pieces: list[int] = []
        words, windows = [], []
        for window in (s[i : i + WINDOW] for s in sentences for i in range(0, len(s), WINDOW)):
            start = len(pieces)
            pieces.append(self._opening)
            for own in map(self._pieces, window):
                words.append(slice(len(pieces), len(pieces) + len(own)))
                pieces += own
            pieces.append(self._closing)
            windows.append(slice(start, len(pieces)))
        states = np.hstack(list(self._layers(pieces, windows, layers)))
        return np.array([states[word].mean(axis=0) for word in words])

    def _weights(self, name: str) -> np.ndarray:
        return self._file.get_tensor(name).astype(np.float32, copy=False)

    def _pieces(self, word: str) -> list[int]:
        found = self._tokenizer.encode(_AS_TYPED.get(word, word), add_special_tokens=False).ids
        return found[:PIECES] or [self._unknown]

    def _layers(
        self, pieces: list[int], windows: list[slice], layers: Sequence[int]
    ) -> Iterator[np.ndarray]:
        """The pieces' vectors after each of `layers`. A piece sees only its own window."""
        places = np.concatenate([np.arange(window.stop - window.start) for window in windows])
        x = np.vstack([self._vocabulary[piece : piece + 1] for piece in pieces])
        x = x + self._weights("embeddings.position_embeddings.weight")[places]
        x = self._norm(
            "embeddings", x + self._weights("embeddings.token_type_embeddings.weight")[0]
        )
        for number in range(max(layers)):
            layer = f"encoder.layer.{number}"
            q, k, v = (self._dense(f"{layer}.attention.self.{part}", x) for part in _ATTENTION)
            heard = np.vstack([_attention(q[w], k[w], v[w], self._heads) for w in windows])
            x = self._added(f"{layer}.attention.output", x, heard)
            x = self._added(
                f"{layer}.output", x, _gelu(self._dense(f"{layer}.intermediate.dense", x))
            )
            if number + 1 in layers:
                yield x

    # From here on, each step changes its array in place: new ones would cost more than the sums.

    def _added(self, name: str, x: np.ndarray, news: np.ndarray) -> np.ndarray:
        y = self._dense(f"{name}.dense", news)
        y += x
        return self._norm(name, y)

    def _dense(self, name: str, x: np.ndarray) -> np.ndarray:
        y = x @ self._weights(f"{name}.weight").T
        y += self._weights(f"{name}.bias")
        return y

    def _norm(self, name: str, x: np.ndarray) -> np.ndarray:
        deviation = np.sqrt(x.var(1, keepdims=True) + self._epsilon)
        x -= x.mean(1, keepdims=True)
        x /= deviation
        x *= self._weights(f"{name}.LayerNorm.weight")
        x += self._weights(f"{name}.LayerNorm.bias")
        return x


def _attention(queries: np.ndarray, keys: np.ndarray, values: np.ndarray, heads: int) -> np.ndarray:
    """softmax(Q·Kᵀ / √d)·V for each head (Vaswani et al. 2017, equation 1)."""
    q, k, v = (x.reshape(len(x), heads, -1).swapaxes(0, 1) for x in (queries, keys, values))
    scores = q @ k.swapaxes(1, 2) / q.shape[2] ** 0.5
    shares = np.exp(scores - scores.max(-1, keepdims=True))
    shares /= shares.sum(-1, keepdims=True)
    return (shares @ v).swapaxes(0, 1).reshape(queries.shape)


def _gelu(x: np.ndarray) -> np.ndarray:
    """x·Φ(x), by the usual approximation, which is within 0.001 and several times as fast."""
    for start in range(0, len(x), _ROWS):
        z = x[start : start + _ROWS]
        z *= 0.5 * (1 + np.tanh(z * (0.7978846 + 0.0356774 * z * z)))
    return x
