# /// script
# dependencies = ["gguf", "huggingface-hub", "ml-dtypes", "numpy", "safetensors"]
# ///
"""Fetch SmolLM2-135M-Instruct (Apache-2.0) and convert it for llama-server: `tiny_model.py OUT.gguf`.

The model is far too small to understand anything. The tests use it as a source of real, wrong tool calls.
"""

import json
import sys
from pathlib import Path
from typing import Any

import gguf
import ml_dtypes  # noqa: F401  (teaches NumPy the bfloat16 that the weights are stored in)
from huggingface_hub import snapshot_download
from safetensors.numpy import load_file

REPOSITORY = "HuggingFaceTB/SmolLM2-135M-Instruct"
FILES = ["config.json", "tokenizer.json", "tokenizer_config.json", "model.safetensors"]


def describe_network(writer: Any, config: dict[str, Any]) -> None:
    settings = {
        writer.add_context_length: "max_position_embeddings",
        writer.add_embedding_length: "hidden_size",
        writer.add_feed_forward_length: "intermediate_size",
        writer.add_block_count: "num_hidden_layers",
        writer.add_head_count: "num_attention_heads",
        writer.add_head_count_kv: "num_key_value_heads",
        writer.add_layer_norm_rms_eps: "rms_norm_eps",
        writer.add_rope_freq_base: "rope_theta",
    }
    for add, name in settings.items():
        add(config[name])


def describe_tokenizer(writer: Any, folder: Path) -> None:
    vocabulary = gguf.BpeVocab(folder)
    special = {token["content"] for token in read_json(folder / "tokenizer.json")["added_tokens"]}
    tokens = [text for text, _, _ in vocabulary.all_tokens()]
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list(tokens)
    writer.add_token_types([gguf.TokenType.CONTROL if token in special else gguf.TokenType.NORMAL for token in tokens])
    gguf.SpecialVocab(folder, load_merges=True).add_to_gguf(writer, quiet=True)


def add_weights(writer: Any, folder: Path, config: dict[str, Any]) -> None:
    names = gguf.TensorNameMap(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    head_size = config["hidden_size"] // config["num_attention_heads"]
    for name, stored in load_file(folder / "model.safetensors").items():
        weights = stored.astype("float32")
        if name.endswith(("q_proj.weight", "k_proj.weight")):
            weights = interleaved(weights, head_size)
        kind = gguf.GGMLQuantizationType.Q8_0 if weights.ndim > 1 else gguf.GGMLQuantizationType.F32
        writer.add_tensor(names[name.removesuffix(".weight")] + ".weight", gguf.quantize(weights, kind), raw_dtype=kind)


def interleaved(weights: Any, head_size: int) -> Any:
    """Transformers rotates a head's first half against its second. llama.cpp rotates neighbouring rows."""
    half = head_size // 2
    heads = range(0, len(weights), head_size)
    return weights[[head + row + offset for head in heads for row in range(half) for offset in (0, half)]]


def read_json(path: Path) -> Any:
    return json.loads(path.read_text("utf-8"))


def convert(target: Path) -> None:
    folder = Path(snapshot_download(REPOSITORY, allow_patterns=FILES))
    config, writer = read_json(folder / "config.json"), gguf.GGUFWriter(target, "llama")
    describe_network(writer, config)
    describe_tokenizer(writer, folder)
    add_weights(writer, folder, config)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


if __name__ == "__main__":
    convert(Path(sys.argv[1]))
