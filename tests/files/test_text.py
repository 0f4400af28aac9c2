"""Text tables as people save them, and damaged ones."""

import functools
import gzip
import http.server
import io
import threading
import unicodedata
from pathlib import Path

import pytest
from pandas.testing import assert_frame_equal

from rlike import read_csv, read_csv2, read_delim, read_table

CLEAN = "name,dose,gain,price\nJosé,1,2.5,€3\nAnn,2,0.25,£5\nCy,3,NA,±\n"
SAVED = {
    "semicolons": CLEAN.replace(",", ";").replace(".", ",").encode(),
    "tabs": CLEAN.replace(",", "\t").encode(),
    "bars": CLEAN.replace(",", "|").encode(),
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "utf-16": CLEAN.encode("utf-16"),
    "windows-1252": CLEAN.encode("cp1252"),
    "split accents": unicodedata.normalize("NFD", CLEAN).encode(),
    "cr": CLEAN.replace("\n", "\r").encode(),
    "crlf without a last one": CLEAN.strip().replace("\n", "\r\n").encode(),
    "empty rows": CLEAN.replace("Ann", ",,,\n  \nAnn").encode() + b",,,\n",
    "title": b"Trial 2, by dose\n\n" + CLEAN.encode(),
    "padded title": b"Trial 2,,,\n" + CLEAN.encode(),
    "code fence": f"```csv\n{CLEAN}```\n".encode(),
    "all quoted": "\n".join('"' + line.replace(",", '","') + '"' for line in CLEAN.splitlines()).encode(),
}


@pytest.mark.parametrize(
    "reader", [read_csv, read_csv2, read_delim, functools.partial(read_table, header=True)]
)
@pytest.mark.parametrize("way", SAVED)
def test_a_file_gives_the_clean_result_however_it_was_saved(way, reader):
    assert_frame_equal(reader(io.BytesIO(SAVED[way])), read_csv(text=CLEAN))


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
@pytest.mark.parametrize("label", ["£5", "±", "µg/m³", "Å", "½"])
def test_a_file_of_few_letters_keeps_its_signs(label, encoding):
    assert read_csv(io.BytesIO(f"x\r\n{label}\r\n14.9\r\n".encode(encoding))).x.tolist() == [label, "14.9"]


def test_a_thousands_point_is_not_taken_for_a_decimal_one():
    d = read_csv(text="count;mass;share\n1.400;1.234,5;0,5\n3;2,5;1")
    assert (d["count"].tolist(), d.share.tolist()) == (["1.400", "3"], [0.5, 1])


def test_a_given_argument_wins_over_the_file():
    assert (
        read_csv(io.BytesIO("é\n1\n".encode()), fileEncoding="latin1", check_names=False).columns[0] == "Ã©"
    )
    assert read_csv(text="Title,,\na,b,c\n1,2,3", skip=0).columns.tolist() == ["Title", "X", "X.1"]


@pytest.mark.parametrize(
    ("data", "arguments", "problem"),
    [
        (b"a,b\n1,2\n3,4,5\n6,7\n", {}, "more columns than column names: line 3 of 'd.csv'"),
        (b'note\n\na,b\n"x\ny",2\n3,4\n3,4,5\n', {"skip": 1}, "line 7 of 'd.csv' has 3"),
        (b"a,b\n1,2\n3\n", {"fill": False}, "line 3 of 'd.csv'.*fill=True"),
        (b'a,b\n1,2\n"x,3\ny,4\n', {}, "EOF within quoted string.*line 3 of 'd.csv'"),
        (b'a,b\n"x,3\n"y",4\n', {}, "EOF within quoted string.*line 2 of 'd.csv'"),
        (b"x\n1,5\n2,5\n", {}, 'dec=",".*sep=","'),
        (b"name,,\nAnn,1,2\nBo,3,4\n", {}, "skip=1.*skip=0"),
        (b"a\nx\x00\n", {}, "line 2.*skipNul"),
        (b"PK\x03\x04\x81\x00\x8d", {}, "read_excel"),
        (b"<!DOCTYPE html>\n<html>\n", {}, "web page"),
        (b"a\n\xe9\n", {"encoding": "UTF-8"}, "line 2 of 'd.csv'"),
        (b"a\n1\n", {"fileEncoding": "runic"}, "no such encoding"),
        (b"a,b\n1,2\n", {"sep": "::"}, "invalid 'sep'"),
        (b"a,b\n1,2\n", {"row_names": 0}, "count from 1"),
        (b"id,b\n1,2\n", {"row_names": "ID"}, "did you mean 'id'"),
        (b"a,b\n1,2\n", {"colClasses": "float"}, "colClasses takes"),
        (b"a\n01/02/2024\n", {"colClasses": "Date"}, "unambiguous format.*column 'a'"),
    ],
)
def test_a_damaged_or_ambiguous_file_is_refused_with_the_cause(data, arguments, problem):
    Path("d.csv").write_bytes(data)
    with pytest.raises(ValueError, match=problem):
        read_csv("d.csv", **arguments)


def test_a_wrong_name_or_argument_gets_the_near_one():
    Path("trial.csv").write_text("a\n1\n")
    with pytest.raises(FileNotFoundError, match=r"cannot open the connection.*did you mean 'trial\.csv'"):
        read_csv("trail.csv")
    with pytest.raises(TypeError, match=r"read_csv\(\); did you mean 'na_strings'"):
        read_csv("trial.csv", na_string="?")


def test_a_compressed_file_that_is_cut_short_is_refused():
    Path("d.csv.gz").write_bytes(gzip.compress(CLEAN.encode())[:-9])
    with pytest.raises(ValueError, match="cut short"):
        read_csv("d.csv.gz")


@pytest.fixture
def site(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with http.server.HTTPServer(("127.0.0.1", 0), http.server.SimpleHTTPRequestHandler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def test_a_url_is_read_like_a_file(site):
    Path("año 1.csv").write_bytes(SAVED["windows-1252"])
    assert_frame_equal(read_csv(f"{site}/año 1.csv"), read_csv(text=CLEAN))
    with pytest.raises(OSError, match=r"cannot open the connection.*404"):
        read_csv(f"{site}/other.csv")


def test_a_file_opened_as_text_is_not_decoded_again():
    assert read_csv(io.StringIO("é\n1\n"), fileEncoding="latin1").columns[0] == "é"
