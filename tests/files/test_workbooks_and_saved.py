"""Workbooks and R's own files that are damaged, or that hold something other than data."""

import io
from pathlib import Path

import pandas as pd
import pytest

from rlike import load, read_excel, readRDS

SAMPLES = Path(__file__).parents[1] / "transcripts" / "files"


@pytest.mark.parametrize("share", [0.1, 0.5, 0.8])
@pytest.mark.parametrize(
    ("reader", "name"),
    [
        (read_excel, "trays.xlsx"),
        (read_excel, "trays.xls"),
        (readRDS, "plots.rds"),
        (load, "workspace.RData"),
    ],
)
def test_a_file_that_is_cut_short_is_refused_by_name(reader, name, share):
    data = (SAMPLES / name).read_bytes()
    Path(name).write_bytes(data[: int(share * len(data))])
    with pytest.raises(ValueError, match=f"'{name}'.*cut short"):
        reader(name)


@pytest.mark.parametrize(
    ("reader", "name", "problem"),
    [
        (readRDS, "fit.rds", "holds no data"),
        (readRDS, "workspace.RData", r"load\(\)"),
        (load, "plots.rds", r"readRDS\(\)"),
    ],
)
def test_a_file_of_another_kind_points_the_way(reader, name, problem):
    with pytest.raises(ValueError, match=problem):
        reader(SAMPLES / name)


def test_only_a_bare_load_binds_names():
    workspace = {"load": load, "path": SAMPLES / "workspace.RData"}
    exec("saved = load(path)", workspace)
    assert "tally" not in workspace
    exec("load(path)", workspace)
    assert workspace["tally"].tolist() == [2, 1]


def test_empty_rows_go_unless_skip_is_given():
    pd.DataFrame({"x": [1, None, 3], "y": [2, None, 4]}).to_excel("d.xlsx", index=False)
    assert len(read_excel("d.xlsx")) == 2
    assert len(read_excel("d.xlsx", skip=0)) == 3


def test_a_workbook_is_known_by_its_bytes():
    assert read_excel(io.BytesIO((SAMPLES / "trays.xls").read_bytes())).tray.tolist() == ["Ä", "B"]


@pytest.mark.parametrize(
    ("arguments", "problem"),
    [
        ({"sheet": 0}, "count from 1"),
        ({"range": "B-D"}, "B4:D10"),
        ({"range": "A1:XFD1048576"}, "leave it out"),
    ],
)
def test_a_wrong_place_is_refused(arguments, problem):
    with pytest.raises(ValueError, match=problem):
        read_excel(SAMPLES / "trays.xlsx", **arguments)


def test_saved_text_is_read_in_the_encoding_that_r_marked():
    saved = readRDS(SAMPLES / "encodings.rds")
    assert saved.marked.tolist() == ["Ã©", "é", "", "e"]
    assert saved.windows.tolist() == saved.unix.tolist() == ["año", "€5"]
