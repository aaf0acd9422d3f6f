"""Fetching the HistWords sets into a cache that all workspaces share."""

import logging
import os
import zipfile
from pathlib import Path

from tracer.errors import NotFoundError, RemoteError
from tracer.progress import note, track

SETS = ("eng-all", "eng-fiction-all", "fre-all", "ger-all", "chi-sim-all", "coha-word", "coha-lemma")
HOME = "https://snap.stanford.edu/historical_embeddings/"
CREDIT = "HistWords: Hamilton, Leskovec and Jurafsky, 2016"
MIRROR_VARIABLE = "CONCEPTRACE_HISTWORDS_MIRROR"
CACHE_VARIABLE = "CONCEPTRACE_CACHE"
MOST_MEGABYTES = 20_000
TIMEOUT_SECONDS = 60
_MEGABYTE = 1 << 20


def fetch(name: str, mirror: str | None = None, sha256: str | None = None) -> Path:
    """The set's zip file. Only a whole zip enters the cache."""
    import pooch

    if name not in SETS:
        raise NotFoundError(f'HistWords has no set "{name}". Its sets are {", ".join(SETS)}.')
    url = f"{(mirror or os.environ.get(MIRROR_VARIABLE) or HOME).rstrip('/')}/{name}_sgns.zip"
    cache = os.environ.get(CACHE_VARIABLE) or pooch.os_cache("conceptrace")
    pooch.get_logger().setLevel(logging.WARNING)
    try:
        path = Path(pooch.retrieve(url, sha256 and f"sha256:{sha256}", path=cache, downloader=_download))
    except ValueError:
        raise RemoteError(f"{url} does not have the SHA-256 that you gave, so it was not kept.") from None
    note(f"The zip is cached at {path}. You may delete it after the import.")
    return path


def _download(url: str, target: str, _: object) -> None:
    import requests

    try:
        with (
            requests.get(url, stream=True, timeout=TIMEOUT_SECONDS) as response,
            Path(target).open("wb") as file,
        ):
            response.raise_for_status()
            size = response.headers.get("Content-Length", "")
            total = -(-int(size) // _MEGABYTE) if size.isdecimal() else None
            for chunk in track(response.iter_content(_MEGABYTE), "Downloading (MB)", total):
                file.write(chunk)
                if max(file.tell() // _MEGABYTE, total or 0) > MOST_MEGABYTES:
                    raise RemoteError(
                        f"{url} is over {MOST_MEGABYTES:,} MB, far more than any HistWords set."
                    )
    except requests.RequestException as error:
        cause = (
            f"status {error.response.status_code}" if error.response is not None else "no whole answer came"
        )
        raise RemoteError(
            f"Could not download {url}: {cause}. Try again, give a --mirror, or fetch it and use `import`."
        ) from None
    if not zipfile.is_zipfile(target):
        raise RemoteError(f"{url} did not send a whole zip file. Try again, or give a --mirror.")
