import sys

import pytest

from rlike.core import progress


@pytest.mark.parametrize(
    ("is_terminal", "patience", "has_bar"), [(True, -1, True), (True, 60, False), (False, -1, False)]
)
def test_only_a_long_loop_in_a_terminal_shows_a_bar(is_terminal, patience, has_bar, monkeypatch, capsys):
    monkeypatch.setattr(progress, "PATIENCE", patience)
    monkeypatch.setattr(sys.stderr, "isatty", lambda: is_terminal)
    monkeypatch.delitem(sys.modules, "ipykernel", raising=False)
    assert list(progress.progress(range(5), "counting")) == [0, 1, 2, 3, 4]
    assert ("counting" in capsys.readouterr().err) == has_bar
