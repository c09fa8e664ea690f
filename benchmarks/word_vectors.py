"""Rebuild the word vectors that the default model ships, from three published encoders.

python benchmarks/word_vectors.py graphterm/combined/probability

It needs torch, transformers and jieba, and takes about five minutes on one core. The weights must
be refitted afterwards.
"""

import argparse
import re
from importlib.resources import files
from pathlib import Path

import numpy as np

BERT = {"zh": "google-bert/bert-base-chinese", "en": "google-bert/bert-base-uncased"}
PARAPHRASE = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
CHINESE_WORDS = 40_000
NAME_TAGS, COMMON_NAME = ("nr", "ns", "nrfg", "nrt", "nt"), 300  # in jieba's dictionary
DIMENSIONS = {"usage": 48, "meaning": 56}
STEPS = 3  # whole numbers to a standard deviation: few, so that the file compresses well


def chinese_entries(vocabulary: dict[str, int]) -> list[str]:
    """BERT's characters, and the commonest words of jieba's dictionary."""
    rows = map(str.split, (files("jieba") / "dict.txt").read_text("utf-8").splitlines())
    counts = [
        (word, int(count))
        for word, count, tag in rows
        if re.fullmatch("[\u4e00-\u9fff]{2,4}", word)
        and (tag not in NAME_TAGS or int(count) > COMMON_NAME)
    ]
    words = [word for word, _ in sorted(counts, key=lambda row: -row[1])[:CHINESE_WORDS]]
    return sorted(entry for entry in vocabulary if re.fullmatch("[\u4e00-\u9fff]", entry)) + words


def encode(name: str, strings: list[str], layers: int) -> np.ndarray:
    """The mean of each string's states after an encoder's first layers."""
    import torch
    from transformers import AutoModel, AutoTokenizer

    model = AutoModel.from_pretrained(name).to(torch.bfloat16).eval()
    model.encoder.layer = model.encoder.layer[:layers]
    ids = AutoTokenizer.from_pretrained(name)(strings)["input_ids"]
    lengths = np.array([len(row) for row in ids])
    states = np.zeros((len(strings), model.config.hidden_size), np.float16)
    for length in np.unique(lengths):
        rows = np.flatnonzero(lengths == length)
        for batch in np.split(rows, range(256, len(rows), 256)):
            with torch.no_grad():
                hidden = model(torch.tensor([ids[row] for row in batch])).last_hidden_state.float()
            states[batch] = (hidden[:, 1:-1] if length > 2 else hidden).mean(1).numpy()
    return states


def states(language: str) -> tuple[list[str], dict[str, np.ndarray]]:
    """A language's entries, and the encoders' view of each."""
    from transformers import AutoModel, AutoTokenizer

    vocabulary = AutoTokenizer.from_pretrained(BERT[language]).vocab
    if language == "zh":
        entries = chinese_entries(vocabulary)
        usage = encode(BERT[language], entries, layers=6)
    else:
        pieces = sorted(vocabulary, key=vocabulary.get)
        entries = [piece for piece in pieces if re.fullmatch("(##)?[a-z]+", piece)]
        table = AutoModel.from_pretrained(BERT[language]).embeddings.word_embeddings.weight
        usage = table.detach().numpy()[[vocabulary[entry] for entry in entries]]
    meaning = encode(PARAPHRASE, [entry.lstrip("#") for entry in entries], layers=12)
    return entries, {"usage": usage, "meaning": meaning}


def compress(vectors: np.ndarray, dimensions: int) -> np.ndarray:
    """The principal components, half whitened, as small whole numbers."""
    centred = vectors.astype(np.float32) - vectors.mean(axis=0, dtype=np.float32)
    centred /= np.linalg.norm(centred, axis=1, keepdims=True)
    variances, axes = np.linalg.eigh(centred.T @ centred)
    reduced = centred @ (axes / np.abs(variances) ** 0.25)[:, ::-1][:, :dimensions]
    return np.round(STEPS * reduced / reduced.std()).astype(np.int8)


def write(path: Path, entries: list[str], tables: dict[str, np.ndarray]) -> None:
    # BERT marks the pieces that continue a word. Here a space marks those that begin one.
    marked = [re.sub("^(?=[a-z])", " ", entry).lstrip("#") for entry in entries]
    compressed = {name: compress(tables[name], size) for name, size in DIMENSIONS.items()}
    text = np.frombuffer("\n".join(marked).encode(), np.uint8)
    np.savez_compressed(path, entries=text, **compressed)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path, help="where to write vectors-zh.npz and -en.npz")
    folder = parser.parse_args().folder
    for language in BERT:
        write(folder / f"vectors-{language}.npz", *states(language))


if __name__ == "__main__":
    main()
