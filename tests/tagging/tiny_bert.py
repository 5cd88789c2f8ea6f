"""A BERT with random weights, small enough to work through number by number."""

import json

import numpy as np
from safetensors.numpy import save_file

PIECES = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "the", "dog", "##s", "bark", ".", "(", '"']
WIDTH, HEADS, INNER, LAYERS = 6, 2, 8, 5


def write(folder, seed=0):
    """Write its files, and give its weights."""
    shapes = {
        "embeddings.word_embeddings": (len(PIECES), WIDTH),
        "embeddings.position_embeddings": (512, WIDTH),
        "embeddings.token_type_embeddings": (2, WIDTH),
        "embeddings.LayerNorm": (WIDTH,),
    }
    for n in range(LAYERS):
        squares = [*(f"self.{part}" for part in ("query", "key", "value")), "output.dense"]
        own = {f"attention.{name}": (WIDTH, WIDTH) for name in squares}
        own |= {"intermediate.dense": (INNER, WIDTH), "output.dense": (WIDTH, INNER)}
        own |= {"attention.output.LayerNorm": (WIDTH,), "output.LayerNorm": (WIDTH,)}
        shapes |= {f"encoder.layer.{n}.{name}": shape for name, shape in own.items()}
    random, weights = np.random.default_rng(seed), {}
    for name, shape in shapes.items():
        weights[f"{name}.weight"] = random.normal(0, 0.7, shape).astype(np.float32)
        weights[f"{name}.bias"] = random.normal(0, 0.2, shape[0]).astype(np.float32)
    config = {"model_type": "bert", "hidden_act": "gelu", "layer_norm_eps": 1e-12}
    config |= {"num_hidden_layers": LAYERS, "num_attention_heads": HEADS}
    flags = dict.fromkeys(["single_word", "lstrip", "rstrip", "normalized"], False)
    tokenizer = {
        "version": "1.0",
        "added_tokens": [
            {"id": i, "content": piece, "special": True, **flags}
            for i, piece in enumerate(PIECES[:4])
        ],
        "normalizer": {
            "type": "BertNormalizer",
            "clean_text": True,
            "handle_chinese_chars": True,
            "strip_accents": None,
            "lowercase": True,
        },
        "pre_tokenizer": {"type": "BertPreTokenizer"},
        "model": {
            "type": "WordPiece",
            "unk_token": "[UNK]",
            "continuing_subword_prefix": "##",
            "max_input_chars_per_word": 100,
            "vocab": {piece: i for i, piece in enumerate(PIECES)},
        },
    }
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "config.json").write_text(json.dumps(config))
    (folder / "tokenizer.json").write_text(json.dumps(tokenizer))
    save_file(weights, folder / "model.safetensors")
    return weights
