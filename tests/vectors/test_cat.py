import pytest

from rlike import cat


def test_cat_replaces_a_file_or_adds_to_it(tmp_path):
    path = tmp_path / "notes.txt"
    cat("old", file=path)
    cat("año", 1, "\n", file=str(path))
    cat("b", 2.5, sep="\n", file=path, append=True)
    assert path.read_text(encoding="utf-8") == "año 1 \nb\n2.5\n"


def test_cat_names_a_file_that_it_cannot_open(tmp_path):
    with pytest.raises(OSError, match=r"cannot open file .*absent"):
        cat("a", file=tmp_path / "absent" / "notes.txt")
    with pytest.raises(TypeError, match="a path or an open file"):
        cat("a", file=1)
