"""What a request may see: the workspace, the server's settings, and its own parameters, within bounds."""

import ipaddress
from dataclasses import dataclass
from typing import Any
from urllib.parse import quote, urlsplit

from flask import current_app, request
from werkzeug.datastructures import MultiDict

from ontology.namespaces import VOCAB
from service.sparql.pool import Pool
from service.workspace import Workspace
from tracer.errors import InputError

MOST_SEEDS = 12
MOST_EXCLUDED = 200
MOST_LEXICON = 100_000
LONGEST_WORD = 200


@dataclass(frozen=True)
class Service:
    workspace: Workspace
    pool: Pool
    show_passages: bool


def service() -> Service:
    held: Service = current_app.extensions["conceptrace"]
    return held


def workspace() -> Workspace:
    return service().workspace


def show_passages() -> bool:
    """Whether corpus passages may be shown.

    Never under a host name that the owner did not choose: a web page could point its own name at this machine,
    and read them through the owner's browser.
    """
    host = urlsplit(f"//{request.host}").hostname or ""
    own = host in ("localhost", urlsplit(workspace().state().base_iri).hostname) or _is_address(host)
    return service().show_passages and own


def _is_address(host: str) -> bool:
    try:
        ipaddress.ip_address(host)
    except ValueError:
        return False
    return True


def href(iri: str) -> str | None:
    """Where to link for an IRI: here for our own, itself for other web addresses, and else nowhere."""
    base = workspace().state().base_iri
    if iri.startswith(base):
        return f"{request.script_root}/{quote(iri[len(base) :].lstrip('/'), safe='/~%#?=&')}"
    if iri.startswith(VOCAB):
        return f"{request.script_root}/vocab#{quote(iri[len(VOCAB) :])}"
    return iri if iri.startswith(("http://", "https://")) else None


def whole_number(args: MultiDict[str, str], name: str, default: int, lowest: int, highest: int) -> int:
    text = args.get(name, "").strip()
    if not text:
        return default
    if not text.isdecimal():
        raise InputError(f'"{name}" must be a whole number, in digits alone.')
    if not (len(text) < 10 and lowest <= int(text) <= highest):
        raise InputError(f'"{name}" must be a whole number from {lowest} to {highest}.')
    return int(text)


def word_list(args: MultiDict[str, str], name: str, most: int, *, required: bool = False) -> list[str]:
    """The words of a parameter, which may be repeated or hold several with commas between."""
    words = [word for value in args.getlist(name) for part in value.split(",") if (word := part.strip())]
    if required and not words:
        raise InputError(f'Give a word as "{name}".')
    if len(words) > most or any(len(word) > LONGEST_WORD for word in words):
        raise InputError(f'"{name}" takes at most {most} words, of up to {LONGEST_WORD} characters each.')
    return words


def trace_request(args: MultiDict[str, str]) -> tuple[list[str], dict[str, Any]]:
    """The seeds, and the keyword options for `Workspace.trace`, that a URL asks for."""
    options: dict[str, Any] = {"bounded": True, "series": args.get("series") or None}
    if args.get("method"):
        options["method"] = args["method"]
    numbers = {"size": "size", "from": "start", "to": "end", "lexicon": "lexicon"}
    for name, option in numbers.items():
        if args.get(name, "").strip():
            options[option] = whole_number(args, name, 0, 0, MOST_LEXICON if name == "lexicon" else 9999)
    direction = args.get("direction") or "forward"
    if direction not in ("forward", "backward"):
        raise InputError('"direction" is "forward" or "backward".')
    options["backwards"] = direction == "backward"
    options["exclude"] = tuple(word_list(args, "exclude", MOST_EXCLUDED))
    options["fold_variants"] = args.get("fold", "").lower() not in ("", "0", "false", "no", "off")
    return word_list(args, "seed", MOST_SEEDS, required=True), options
