"""gensim's own files, which are pickles: loading one runs whatever code it holds."""

import numpy as np

from tracer.errors import InputError
from tracer.readers.members import Member
from tracer.readers.rows import Rows, check_dimensions

# Protocol 2 and later, which is all that gensim has written.
PICKLE_STARTS = tuple(bytes([0x80, protocol]) for protocol in range(2, 6))


def read_gensim(member: Member, most: int, allow_pickle: bool) -> Rows:
    if not allow_pickle:
        raise InputError(
            f"{member.name} is a pickle, as gensim's own files are, and loading one can run any code. "
            "If you trust its source, add --allow-pickle."
        )
    if member.path is None:
        raise InputError(
            f"gensim cannot load {member.name} from inside a zip. Unpack it, and import the folder."
        )
    try:
        from gensim.utils import SaveLoad
    except ImportError:
        raise InputError(
            f'Reading {member.name} needs gensim. In a clone, run: pip install ".[sgns]"'
        ) from None
    try:
        model = SaveLoad.load(str(member.path))
        keyed = getattr(model, "wv", model)
        words = [str(word) for word in keyed.index_to_key]
        vectors = np.array(keyed.vectors[: min(most, len(words))], dtype=np.float32)
    except Exception as error:  # A pickle can raise anything.
        raise InputError(f"gensim finds no word vectors in {member.name}: {error}.") from error
    check_dimensions(vectors.shape[1], member.name)
    return Rows(words[:most], vectors, len(words) > most)
