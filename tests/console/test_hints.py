"""A name that rlike lacks fails with what to use instead."""

import pytest

import rlike
from rlike.console.absent import ALTERNATIVES
from rlike.core.naming import python_name

ABSENT = [python_name(name) for names in ALTERNATIVES for name in names.split()]


def test_no_hinted_name_is_public_or_hinted_twice():
    assert [name for name in ABSENT if hasattr(rlike, name) or hasattr(rlike, name + "_")] == []
    assert len(set(ABSENT)) == len(ABSENT)


@pytest.mark.parametrize(
    ("name", "way_out"),
    [
        ("cv_glmnet", "rlike has no cv.glmnet; use scikit-learn"),
        ("ggplot", "plotnine"),
        ("str", "rlike spells it str_"),
        ("readcsv", "rlike spells it read_csv"),
        ("confusion_matrix", "rlike spells it confusionMatrix"),
        ("mtcars", "from rlike.datasets import mtcars"),
        ("sumary", "did you mean 'summary'"),
        ("zzz", "'zzz'"),
    ],
)
def test_an_attribute_and_an_import_name_the_way_out(name, way_out):
    with pytest.raises(AttributeError, match=way_out):
        getattr(rlike, name)
    with pytest.raises(ImportError, match=way_out):
        exec(f"from rlike import {name}", {})
    assert getattr(rlike, name, "default") == "default"


def test_a_submodule_is_still_imported_by_name(monkeypatch):
    from rlike import datasets

    monkeypatch.delattr(rlike, "datasets")  # as during a circular import
    found = {}
    exec("from rlike import datasets", found)
    assert found["datasets"] is datasets
