"""An optional pretrained sentence encoder, run with ONNX."""

from __future__ import annotations

from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from ontology.advice import DEFAULT_ENCODER
from tracer.errors import InputError, NotFoundError, RemoteError
from tracer.progress import track

MODEL_FILES = ("onnx/model.onnx", "model.onnx")
TOKENIZER_FILE = "tokenizer.json"
MAX_TOKENS = 48
BATCH = 32


class Encoder:
    """Turns short texts into unit vectors: the mean of a transformer's token vectors."""

    def __init__(self, name: str, model: Path, tokenizer: Path) -> None:
        import onnxruntime
        from tokenizers import Padding, Tokenizer, Truncation

        self.name = name
        self._seen: dict[str, NDArray[np.float32]] = {}
        options = onnxruntime.SessionOptions()
        options.log_severity_level = 4
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        try:
            splitter = Tokenizer.from_file(str(tokenizer))
            splitter.padding, splitter.truncation = Padding(), Truncation(MAX_TOKENS)
            self._tokenizer = splitter.compile()
            self._session = onnxruntime.InferenceSession(
                str(model), options, providers=["CPUExecutionProvider"]
            )
            self._width = self._run(["term"]).shape[1]
        except Exception as error:  # Neither library has an exception class of its own.
            cause = str(error).partition("\n")[0]
            raise InputError(f'"{name}" is not a usable ONNX sentence encoder: {cause}') from error

    def encode(self, texts: Sequence[str], *, remember: bool = False) -> NDArray[np.float32]:
        """A unit row for each text. With `remember`, these texts are never encoded again."""
        # Texts of as many tokens share a batch, so that little of it is padding.
        new = sorted(
            set(texts) - self._seen.keys(), key=lambda text: (len(self._tokenizer.encode(text).ids), text)
        )
        batches = [new[start : start + BATCH] for start in range(0, len(new), BATCH)]
        found = self._seen if remember else {}
        for batch in track(batches, "Encoding names") if len(batches) > 32 else batches:
            found.update(zip(batch, self._run(batch), strict=True))
        rows = [found[text] if text in found else self._seen[text] for text in texts]
        return np.array(rows, dtype=np.float32).reshape(len(texts), self._width)

    def _run(self, texts: list[str]) -> NDArray[np.float32]:
        encoded = self._tokenizer.encode_batch(texts)
        mask = np.array([text.attention_mask for text in encoded], dtype=np.int64)
        offered = {
            "input_ids": np.array([text.ids for text in encoded], dtype=np.int64),
            "attention_mask": mask,
            "token_type_ids": np.zeros_like(mask),
        }
        wanted = {entry.name: offered[entry.name] for entry in self._session.get_inputs()}
        output = self._session.run(None, wanted)[0]
        if output.ndim == 3:
            output = (output * mask[:, :, None]).sum(axis=1)
        return np.asarray(output / np.linalg.norm(output, axis=1, keepdims=True), dtype=np.float32)


def load_encoder(source: str | Path = DEFAULT_ENCODER) -> Encoder:
    """The encoder in a folder, or the one of that name on the Hugging Face model hub.

    Either holds `tokenizer.json`, and `onnx/model.onnx` or `model.onnx`. The hub's client
    downloads a model once and keeps it in its own cache.
    """
    if not all(map(find_spec, ("onnxruntime", "tokenizers", "huggingface_hub"))):
        raise InputError('The sentence encoder needs an extra. In a clone, run: pip install ".[encoder]"')
    folder = Path(source).expanduser()
    if not folder.is_dir():
        name = str(source)
        return Encoder(name, _download(name, MODEL_FILES), _download(name, (TOKENIZER_FILE,)))
    model = next((folder / file for file in MODEL_FILES if (folder / file).is_file()), None)
    if model is None or not (folder / TOKENIZER_FILE).is_file():
        raise NotFoundError(
            f"{folder} holds no encoder: it needs {TOKENIZER_FILE}, and {' or '.join(MODEL_FILES)}."
        )
    return Encoder(str(source), model, folder / TOKENIZER_FILE)


def _download(name: str, files: Sequence[str]) -> Path:
    """The first of `files` that the hub has, asking the network only if the cache has none."""
    from huggingface_hub import hf_hub_download

    for cached_only in (True, False):
        for file in files:
            try:
                return Path(hf_hub_download(name, file, local_files_only=cached_only))
            except ValueError as error:
                raise NotFoundError(
                    f'"{name}" is neither a folder nor a model name such as {DEFAULT_ENCODER}.'
                ) from error
            except Exception:  # Which errors the hub's client raises depends on its version.
                continue
    raise RemoteError(
        f'Could not get {files[0]} of "{name}" from the model hub. Check the name and your '
        "connection, or give a folder that holds the model."
    )
