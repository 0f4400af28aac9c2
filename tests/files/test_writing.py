"""What write_csv and kable do with awkward text, and what a failed write leaves."""

import errno
import html
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from rlike import data, data_frame, kable, read_csv, write_csv

RUNNABLE = ["=1+1", " =A1", "+SUM(A1)", "-2+3+cmd|' /C calc'!A0", "@SUM (1)", "+Sheet2!A1", "'=1"]
HARMLESS = ["+/+", "-", "-5", "@home", "+ (strong)", "'tis", "a=b", 'say "hi"', "two\nlines", "a;b\tc"]


def test_text_comes_back_as_it_was():
    write_csv(data_frame({"=x": RUNNABLE + HARMLESS}, check_names=False), "d.csv")
    assert read_csv("d.csv", check_names=False)["=x"].tolist() == RUNNABLE + HARMLESS


def test_only_runnable_text_gets_an_apostrophe():
    write_csv(RUNNABLE + HARMLESS, "d.csv")
    assert pd.read_csv("d.csv").x.tolist() == ["'" + text for text in RUNNABLE] + HARMLESS


def test_mixed_objects_are_each_written_as_themselves(capsys):
    write_csv(pd.DataFrame({"a": ["x", 1, True, None]}), quote=False, row_names=False)
    assert capsys.readouterr().out.split() == ["a", "x", "1", "TRUE", "NA"]


def test_numbers_keep_fifteen_digits():
    generator = np.random.default_rng(1)
    x = generator.normal(size=500) * 10.0 ** generator.integers(-30, 30, 500)
    write_csv(x, "d.csv")
    np.testing.assert_allclose(read_csv("d.csv").x, x, rtol=1e-14)


def test_a_failed_write_leaves_the_old_file_and_no_other(monkeypatch):
    def fill_the_disk(path, _):
        path.write_text("half")
        raise OSError(errno.ENOSPC, "No space left on device")

    Path("d.csv").write_text("old")
    with pytest.raises(ValueError, match="latin1 has no '日'"):
        write_csv(["日"], "d.csv", fileEncoding="latin1")
    monkeypatch.setattr(Path, "write_bytes", fill_the_disk)
    with pytest.raises(OSError, match=r"'d\.csv': No space"):
        write_csv([1], "d.csv")
    assert [(path.name, path.read_text()) for path in Path().iterdir()] == [("d.csv", "old")]


def test_swapped_arguments_write_nothing():
    with pytest.raises(TypeError, match="data first"):
        write_csv("d.csv", data("cars"))


@pytest.mark.parametrize(
    ("markup", "escaped"),
    [
        ("pipe", "&lt;b>a&#124;b & 5%_"),
        ("html", "&lt;b&gt;a|b &amp; 5%_"),
        ("latex", r"\textless{}b\textgreater{}a\textbar{}b \& 5\%\_"),
    ],
)
def test_kable_escapes_cells_names_and_caption(markup, escaped):
    text = "<b>a|b &\n5%_"
    table = pd.DataFrame({text: [text]}, index=[text])
    assert kable(table, markup, caption=text).count(escaped) == 4
    assert kable(table, markup, escape=False).count("<b>") == 3


@pytest.mark.parametrize("markup", ["html", "latex"])
def test_kable_keeps_the_cells_of_r_in_any_markup(markup):
    text = kable(data_frame(x=[1.5, 2, np.nan], zip=["007", "1e3", "x"]), markup, booktabs=True)
    assert all(cell in text for cell in ("1.5", "2.0", "NA", "007", "1e3"))


@pytest.mark.parametrize("text", ["a*b*c", "_a_", "~~a~~", "$5 to $6", "[a](b)", "&amp;", "a\\*"])
def test_kable_keeps_text_from_turning_into_markdown(text):
    cell = kable(data_frame(x=text)).splitlines()[-1].strip("| ")
    assert text not in cell
    assert html.unescape(cell) == text


@pytest.mark.parametrize("text", ["***", "I(a * b * c)", "a_b_c", "d$x", "[1,5)", "R&D"])
def test_kable_leaves_signs_that_are_no_markdown(text):
    assert text in kable(data_frame(x=text))
