"""Results show themselves, and calls echo, at every kind of prompt."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

LESSON = 'datos = data("cars")\nlm("dist ~ speed", data=datos)\nqt(0.975, 198)\n'
CALL = "lm(formula = dist ~ speed, data = datos)"


def python(*arguments, given=""):
    return subprocess.run(
        [sys.executable, *arguments], input=given, capture_output=True, text=True, check=False
    )


def test_the_plain_prompt_echoes_the_call():
    assert CALL in python("-i", given=f"from rlike import *\n{LESSON}").stdout


def test_piped_input_goes_on_after_an_error_and_reports_it():
    run = python("-m", "rlike", given=f'lm("a ~ b", mtcars)\nfor i in [1]:\n    i\n{LESSON}')
    assert run.stdout.startswith(f"Call:\n{CALL}")
    assert run.stdout.endswith("[1] 1.972017\n")
    assert "object 'a' not found" in run.stderr
    assert run.returncode == 1


def test_a_script_gets_its_arguments_and_stops_at_an_error(tmp_path):
    (tmp_path / "lesson.py").write_text(f'"""Notes."""\nimport sys\nsys.argv[1:]\n{LESSON}1 / 0\n"after"\n')
    run = python("-m", "rlike", "lesson.py", "--fast")
    assert run.stdout.startswith(f'[1] "--fast"\nCall:\n{CALL}')
    assert run.stdout.endswith("[1] 1.972017\n")
    assert 'File "lesson.py", line 7' in run.stderr
    assert run.returncode == 1


@pytest.mark.parametrize(
    ("arguments", "start"),
    [(["rlike"], ""), (["IPython", "--simple-prompt", "--ipython-dir=."], "%load_ext rlike\n")],
)
def test_a_name_of_r_gets_a_hint_and_a_slip_gets_none(arguments, start):
    lines = 'loess("y ~ x")\nread.csv("a")\nset.seed(1)\nt.test(1)\nAuto.mpg\nmodel\ncars.frame\n1 / 0\n'
    run = python("-m", *arguments, given=start + lines)
    assert [line for line in run.stderr.splitlines() if line.startswith("Hint: ")] == [
        "Hint: rlike has no loess; use `lowess`, or an `ns` term in `lm`",
        "Hint: rlike spells it read_csv",
        "Hint: rlike spells it set_seed",
        "Hint: rlike spells it t_test",
        "Hint: it is a data set: `from rlike.datasets import Auto`",
    ]


def test_a_missing_script_is_named():
    assert "cannot read nothing.py" in python("-m", "rlike", "nothing.py").stderr


@pytest.mark.skipif(os.name != "posix", reason="needs a terminal")
def test_the_console_at_a_terminal():
    keyboard, terminal = os.openpty()
    os.write(keyboard, f"{LESSON}_ * 2\nlibrary(MASS)\nexit()\n".encode())
    run = subprocess.run(
        [sys.executable, "-m", "rlike"], stdin=terminal, capture_output=True, text=True, check=True
    )
    os.close(keyboard)
    os.close(terminal)
    assert CALL in run.stdout
    assert "[1] 3.944035" in run.stdout
    assert "Hint: rlike has no library" in run.stderr


def test_the_extension_shows_results_as_r_does_and_keeps_names_in_use():
    run = python(
        "-m",
        "IPython",
        "--simple-prompt",
        "--ipython-dir=.",
        given=f'mean = "mine"\n%load_ext rlike\n{LESSON}mean\n',
    )
    for shown in (CALL, "[1] 1.972017", '[1] "mine"'):
        assert shown in run.stdout
    assert "keep their values" in run.stderr


def test_the_import_loads_no_slow_library_and_shadows_no_builtin():
    code = (
        "import builtins, sys, rlike; "
        "print(set(rlike.__all__) & set(dir(builtins)), {'matplotlib', 'scipy.stats', "
        "'rlike.graphics.painting', 'rlike.probability.samplers', 'rlike.files.bulk'} & set(sys.modules))"
    )
    assert python("-c", code).stdout == "set() set()\n"


def test_the_console_shows_only_the_users_lines_above_an_error():
    Path("lesson.py").write_text("def fit():\n    return lm('mpg ~ log(name)', mtcars)\nfit()\n")
    report = python("-m", "rlike", "lesson.py").stderr
    assert report.count('File "') == report.count('File "lesson.py"') == 2
    assert "object 'name' not found" in report


def test_the_import_leaves_the_collector_as_it_was():
    code = "import gc; {}; import rlike; print(gc.isenabled())"
    assert [python("-c", code.format(x)).stdout for x in ("pass", "gc.disable()")] == ["True\n", "False\n"]
