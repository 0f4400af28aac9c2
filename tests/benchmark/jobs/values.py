"""Assignments, loops and long printouts."""

from tests.benchmark.calls.values import DATA
from tests.benchmark.timing import Job, Side

BOSTON = "from rlike.datasets import Boston\nset_seed(1)\ntrain = sample(506, 400)"
SIZES = {"200 rows": f"set_seed(1)\nn = 200\n{DATA}", "200,000 rows": f"set_seed(1)\nn = 200000\n{DATA}"}
ASSIGNMENTS = {
    "at(x)[p > 0] = 0": "x",
    "at(m)[train, 2] = 0": "m",
    "at(headed)[7, :] = beta": "headed",
    'at(d)[p > 0, "y"] = 0': "d.y",
    'at(d)[p > 0, "s"] = "up"': 'd.s == "up"',
    'at(d)[7, "g"] = "a"': 'd.g == "a"',
    'd["z"] = d.y * 2': "d.z",
}
LOOPS = {
    "fill a vector": "r = numeric(1000)\nfor i in seq(1, 1000):\n    at(r)[i] = sqrt(i)",
    "fill a matrix by rows": "r = matrix(0, 1000, 2)\nfor i in seq(1, 1000):\n    at(r)[i, :] = c(i, 2)",
    "fill a frame's column": (
        "d = data_frame(x=numeric(500))\nfor i in seq(2, 500):\n"
        '    at(d)[i, "x"] = at(d)[i - 1, "x"] + 1\nr = d.x'
    ),
    "grow a frame": (
        'd = data_frame(x=1, s="a")\nfor i in seq(2, 50):\n    at(d)[i, :] = list_(i, "b")\nr = d.x'
    ),
}


def job(name, statement, answer, setup):
    return Job(name, Side(statement, answer, setup), seconds=0.2)


JOBS = [
    *(
        job(f"`{statement}`, {size}", statement, answer, setup)
        for size, setup in SIZES.items()
        for statement, answer in ASSIGNMENTS.items()
    ),
    *(job(f"print `{name}`, 200,000 rows", f"print_({name})", "", SIZES["200,000 rows"]) for name in "xfmd"),
    *(job(f"{name} in a loop", loop, "r", "") for name, loop in LOOPS.items()),
    job("leave out training rows, Boston", "r = at(Boston)[-train, :]", "r.medv", BOSTON),
    job("resample rows, Boston", "r = at(Boston)[c(train, train), :]", "r.medv", BOSTON),
    job("print a frame, Boston", "print_(Boston)", "", BOSTON),
]
