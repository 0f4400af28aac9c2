"""The bundled sets, and the notes that must go with them."""

from pathlib import Path

import pytest

from rlike import data

NOTES = (Path(__file__).parents[2] / "datasets" / "README.md").read_text(encoding="utf-8")


def test_every_set_is_credited_and_has_each_column_described():
    for package, name in data().itertuples(index=False):
        section = NOTES.split(f"## {package}\n")[1].split("\n## ")[0]
        (entry,) = (line for line in section.splitlines() if f"`{name}`" in line.partition(" | ")[0])
        columns = data(name, package).columns
        assert "as in MASS" in entry or all(f"`{column}`" in entry for column in columns), name


def test_each_import_is_a_fresh_copy():
    from rlike.datasets import cars

    cars.loc[1, "dist"] = -1
    from rlike.datasets import cars

    assert cars.loc[1, "dist"] == 2


def test_an_unknown_set_or_package_gets_the_way_out():
    with pytest.raises(ValueError, match="did you mean 'mtcars'"):
        data("mtcar")
    with pytest.raises(ValueError, match="no package called 'ISLR'"):
        data("Auto", package="ISLR")
