"""The bytes or the text behind a path, a URL or an open file."""

import importlib
import os
import re
import unicodedata
from pathlib import Path
from typing import IO, Any, NamedTuple, TypeAlias

from rlike.core.conditions import did_you_mean
from rlike.files.fields import RESERVED

Source: TypeAlias = str | os.PathLike[str] | IO[Any]

_PACKED = {".gz": "gzip", ".bz2": "bz2", ".xz": "lzma"}
_R_ENCODINGS = {"UTF-8-BOM": "utf-8", "UCS-2LE": "utf-16-le", "UCS-2BE": "utf-16-be"}
_SECONDS_TO_WAIT = 60
_OTHER_READERS = "read_excel() reads workbooks, and readRDS() and load() read R's own files"


class Contents(NamedTuple):
    """What a source holds, and what an error calls it."""

    name: str
    data: bytes


def contents_of(source: Source) -> Contents:
    if hasattr(source, "read"):
        data = source.read()
        return Contents(
            str(getattr(source, "name", "connection")), data.encode() if isinstance(data, str) else data
        )
    if not isinstance(source, str | os.PathLike):
        raise TypeError(f"'file' must be a character string or connection, not {type(source).__name__}")
    name = os.fspath(source)
    data = _downloaded(name) if re.match(r"(https?|ftp|file)://", name) else _stored(Path(name).expanduser())
    if (packing := _PACKED.get(Path(name).suffix.lower())) is None:
        return Contents(name, data)
    try:
        return Contents(name, importlib.import_module(packing).decompress(data))
    except Exception as error:  # each of the three has errors of its own
        raise ValueError(f"error reading from connection: '{name}' is cut short or damaged") from error


def _stored(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        hint = ""
        if isinstance(error, FileNotFoundError):
            near = did_you_mean(path.name, (other.name for other in path.parent.glob("*")))
            hint = near or f"; the working directory is '{Path.cwd()}'"
        raise cannot_open(path, error, hint) from None


def cannot_open(path: Path, error: OSError, hint: str = "") -> OSError:
    return type(error)(f"cannot open the connection: cannot open file '{path}': {error.strerror}{hint}")


def _downloaded(url: str) -> bytes:
    from http.client import HTTPException
    from urllib.parse import quote
    from urllib.request import urlopen

    try:
        with urlopen(quote(url, safe="%/:=&?~#+!$,;'@()*[]"), timeout=_SECONDS_TO_WAIT) as response:
            return response.read()
    except (OSError, HTTPException) as error:
        raise OSError(f"cannot open the connection to '{url}': {error}") from None


def decoded(contents: Contents, encoding: str = "") -> str:
    """The text of a file, in the encoding given or else in the one that it seems to have."""
    name, data = contents
    if not encoding:
        from charset_normalizer import from_bytes

        match = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"]).best()
        if match is None:
            raise ValueError(
                f"invalid input: '{name}' is not text in UTF-8, UTF-16 or Windows-1252. "
                f"Name its encoding with fileEncoding=; {_OTHER_READERS}"
            )
        return str(match)
    try:
        return data.decode(_R_ENCODINGS.get(encoding.upper(), encoding))
    except LookupError:
        raise ValueError(f"unsupported conversion from '{encoding}': no such encoding is known") from None
    except UnicodeDecodeError as error:
        raise ValueError(
            f"invalid input found on line {len(data[: error.start + 1].splitlines())} of '{name}': it is not "
            f"{encoding} text; leave the encoding out to have it detected"
        ) from None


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
    return text if text.endswith("\n") else text + "\n"
