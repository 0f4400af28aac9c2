"""The bytes or the text behind a path, a URL or an open file."""

import codecs
import importlib
import math
import os
import re
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, Any, NamedTuple
from urllib.parse import quote
lazy from http.client import HTTPException
lazy from urllib.error import HTTPError
lazy from urllib.request import urlopen

lazy from charset_normalizer import from_bytes

from rlike.core.conditions import did_you_mean
lazy from rlike.files.fields import RESERVED

type Source = str | os.PathLike[str] | IO[Any]

_PACKED = {".gz": "gzip", ".bz2": "bz2", ".xz": "lzma"}
_R_ENCODINGS = {"UTF-8-BOM": "utf-8-sig", "UCS-2LE": "utf-16-le", "UCS-2BE": "utf-16-be"}
_CANNOT_OPEN = "cannot open the connection"
_SECONDS_TO_WAIT = 60
_OTHER_READERS = "read_excel() reads workbooks, and readRDS() and load() read R's own files"


class Contents(NamedTuple):
    """What a source holds, and what an error calls it."""

    name: str
    data: bytes


def contents_of(source: Source, problem: str = _CANNOT_OPEN) -> Contents:
    if hasattr(source, "read"):
        data = source.read()
        return Contents(
            str(getattr(source, "name", "connection")), data.encode() if isinstance(data, str) else data
        )
    if not isinstance(source, str | os.PathLike):
        raise TypeError(f"'file' must be a character string or connection, not {type(source).__name__}")
    name = os.fspath(source)
    data = _downloaded(name) if re.match(r"(https?|ftp|file)://", name) else _stored(name, problem)
    if (packing := _PACKED.get(Path(name).suffix.lower())) is None:
        return Contents(name, data)
    with refused_as(f"error reading from connection: '{name}' is cut short or damaged"):
        return Contents(name, importlib.import_module(packing).decompress(data))


def plain_file(source: Source, longer_than: int) -> Path | None:
    """The path of a source that is a long file on the disk and not compressed."""
    if isinstance(source, str | os.PathLike):
        path = Path(source).expanduser()
        with suppress(OSError):
            if path.stat().st_size > longer_than and path.suffix.lower() not in _PACKED:
                return path
    return None


@contextmanager
def refused_as(problem: str) -> Iterator[None]:
    """Put one message in the place of the many errors that a library raises on a damaged file."""
    try:
        yield
    except Exception as error:
        raise ValueError(problem) from error


def _stored(name: str, problem: str) -> bytes:
    path = Path(name).expanduser()
    try:
        return path.read_bytes()
    except OSError as error:
        hint = ""
        if isinstance(error, FileNotFoundError):
            near = did_you_mean(path.name, (other.name for other in path.parent.glob("*")))
            hint = near or f"; the working directory is '{Path.cwd()}'"
        raise cannot_open(path, error, hint, problem) from None


def cannot_open(path: Path, error: OSError, hint: str = "", problem: str = _CANNOT_OPEN) -> OSError:
    return type(error)(f"{problem}: cannot open file '{path}': {error.strerror}{hint}")


def _downloaded(url: str) -> bytes:
    try:
        with urlopen(quote(url, safe="%/:=&?~#+!$,;'@()*[]"), timeout=_SECONDS_TO_WAIT) as response:
            return response.read()
    except (OSError, HTTPException) as error:
        if isinstance(error, HTTPError):  # it holds the connection open
            error.close()
        raise OSError(f"{_CANNOT_OPEN} to '{url}': {error}") from None


def decoded(contents: Contents, encoding: str = "") -> str:
    """The text of a file, in the encoding given or else in the one that it seems to have."""
    name, data = contents
    if not encoding:
        # Tables look like noise to a measure made for prose, so none is rejected for that, and UTF-8 leads.
        matches = from_bytes(data, threshold=math.inf, cp_isolation=["utf_8", "utf_16", "cp1252"])
        match = min(matches, key=lambda match: match.encoding != "utf_8", default=None)
        if match is None:
            raise ValueError(
                f"invalid input: '{name}' is not text in UTF-8, UTF-16 or Windows-1252. "
                f"Name its encoding with fileEncoding=; {_OTHER_READERS}"
            )
        return str(match)
    try:
        return data.decode(codec_of(encoding))
    except UnicodeDecodeError as error:
        raise ValueError(
            f"invalid input found on line {len(data[: error.start + 1].splitlines())} of '{name}': it is not "
            f"{encoding} text; leave the encoding out to have it detected"
        ) from None


def codec_of(encoding: str) -> str:
    """Python's name for an encoding that R knows."""
    with refused_as(f"unsupported conversion from '{encoding}': no such encoding is known"):
        return codecs.lookup(_R_ENCODINGS.get(encoding.upper(), encoding)).name


def tidied(text: str, name: str, *, skip_nul: bool) -> str:
    """Text with composed accents, without a byte-order mark, and with each line ended by a line feed."""
    text = unicodedata.normalize("NFC", text.removeprefix("\ufeff"))
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    for mark in filter(text.__contains__, RESERVED):
        if not skip_nul:
            line = text.count("\n", 0, text.index(mark)) + 1
            raise ValueError(
                f"line {line} appears to contain embedded nulls or control characters: is '{name}' a text "
                f"file? If so, skipNul=True drops them; {_OTHER_READERS}"
            )
        text = text.replace(mark, "")
    if re.match(r"\s*<(!doctype html|html)", text, re.IGNORECASE):
        raise ValueError(f"'{name}' is a web page, not a table; use the link to the raw file")
    if text.startswith("```"):  # copied from a web page with its code fence
        text = re.sub(r"^```\w*$", "", text, flags=re.MULTILINE)
    return text if text.endswith("\n") else text + "\n"
