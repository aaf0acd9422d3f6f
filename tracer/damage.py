"""One error for a compressed file that is cut off or damaged, whichever library unpacks it."""

from collections.abc import Iterator
from contextlib import contextmanager

from tracer.errors import InputError

# xopen takes the fastest library installed, and their exceptions share no base class.
_UNPACKERS = {
    "zlib",
    "isal",
    "igzip_lib",
    "zlib_ng",
    "gzip",
    "lzma",
    "zipfile",
    "zstd",
    "backports",
    "compression",
}


@contextmanager
def naming_damage(name: object) -> Iterator[None]:
    try:
        yield
    except EOFError:
        raise InputError(f"{name} is cut off before its end. Copy or download it again.") from None
    except Exception as error:
        # bz2 raises a plain OSError. The system's own have a number, and are not damage.
        plain = type(error) is OSError and error.errno is None
        if plain or type(error).__module__.lstrip("_").partition(".")[0] in _UNPACKERS:
            raise InputError(f"{name} is damaged: {error}.") from None
        raise
