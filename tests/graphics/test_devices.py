import os
import re
import subprocess
import sys
from pathlib import Path

import matplotlib
import matplotlib.pyplot as plt
import pytest

import rlike as r


def pages_in(name):
    return len(re.findall(rb"/Type /Page\b", Path(name).read_bytes()))


def test_a_script_loads_matplotlib_late_keeps_old_files_and_says_where_its_plots_are():
    Path("Rplots.pdf").write_text("mine")
    code = "import sys; from rlike import *; assert 'matplotlib' not in sys.modules; plot(1); hist([1, 2])"
    environment = os.environ | {"PYTHONPATH": str(Path(r.__file__).parents[1])}
    run = subprocess.run(
        [sys.executable, "-c", code], env=environment, capture_output=True, text=True, check=True
    )
    assert run.stdout == ""
    assert f"The plots are in {Path('Rplots1.pdf').absolute()}" in run.stderr
    assert Path("Rplots.pdf").read_text() == "mine"
    assert pages_in("Rplots1.pdf") == 2


def test_a_loop_leaks_no_figures_and_leaves_the_users_own_alone():
    own, settings = plt.figure(), dict(matplotlib.rcParams)
    for _ in range(25):  # matplotlib warns at 20 open figures
        r.plot(1, axes=False, ann=False)
    assert plt.get_fignums() == [own.number, r.current_axes().figure.number]
    assert plt.gca() is r.current_axes()
    assert own.axes == [] and dict(matplotlib.rcParams) == settings
    plt.close(own)


def test_png_has_the_size_asked_for_whatever_the_users_settings():
    with matplotlib.rc_context({"savefig.bbox": "tight", "savefig.dpi": 10}):
        r.png("page%02d.png", width=4, height=3, units="in", res=50)
        r.plot(1)
        r.plot(2)
        r.dev_off()
    assert [plt.imread(f"page0{page}.png").shape[:2] for page in (1, 2)] == [(150, 200)] * 2


def test_devices_nest_and_each_has_its_own_parameters():
    r.pdf("outer.pdf")
    r.par(mfrow=[1, 2])
    r.plot(1)
    r.svg("inner.svg")
    assert list(r.par("mfrow")) == [1, 1]
    r.plot(2)
    assert r.dev_off().index[0] == "pdf"
    r.plot(3)
    r.dev_off()
    assert pages_in("outer.pdf") == 1
    assert "<svg" in Path("inner.svg").read_text()


def test_a_device_without_plots_leaves_an_old_file_alone():
    for device in (r.png, r.pdf, r.svg):
        Path("old").write_text("mine")
        device("old")
        r.dev_off()
        assert Path("old").read_text() == "mine"


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: r.png("absent/a.png"), "there is no folder"),
        (lambda: r.png("a.png", width=0), "invalid 'width'"),
        (lambda: r.png("a.png", 7, 7, units="in"), "'res' must be specified"),
        (lambda: r.pdf("a.pdf", 480, 480), "too large"),
        (r.dev_off, "cannot shut down device 1"),
    ],
)
def test_a_device_that_cannot_work_is_refused_at_once(call, words):
    with pytest.raises((OSError, ValueError, RuntimeError), match=words):
        call()
