"""Operators and indexing.

The console's column times the printer of each kind of value.
"""

from tests.benchmark.survey import Call, Survey

DATA = """\
x = rnorm(n)
p = rnorm(n)
gappy = ifelse(x > 1, NA, x)
words = sample(letters, n, replace=True)
f = factor(words)
tagged = setNames(x, paste0("k", seq_len(n)))
d = data_frame(y=x + p, z=runif(n), k=sample(9, n, replace=True), gap=gappy, g=f, s=words)
numeric_frame = data_frame(a=x, b=p, e=x * p)
m = matrix(rnorm(5 * n), ncol=5)
headed = cbind(a=x, b=p, e=x * p)
beta = c(1, 2, 3)
counts = table(f, d.k)
items = list_(a=x, b="text", e=f)
train = sample(n, n / 2)
drawn = sample(n, n, replace=True)
"""
PLAIN = """\
import numpy as np
import pandas as pd
x, p, m = np.array(x), np.array(p), np.array(m)
d, numeric_frame = pd.DataFrame(d), pd.DataFrame(numeric_frame)
headed, tagged = pd.DataFrame(headed), pd.Series(tagged)
train, drawn = np.array(train, int) - 1, np.array(drawn, int) - 1
"""


def in_numpy(source, peer=None, **options):
    return Call(source, ("NumPy", peer or source), **options)


def in_pandas(source, peer=None, **options):
    return Call(source, ("pandas", peer or source), **options)


OPERATORS = [
    in_numpy("x + 2 * p"),
    in_numpy("(x > 0) & (p < 1)"),
    "(gappy > 0) | (p < 1)",
    'words == "a"',
    'words < "m"',
    'f == "a"',
    in_pandas("tagged * 2"),
    in_pandas("d.y", sized=False),
    in_pandas("mean((d.y - p) ** 2)", "((d.y - p) ** 2).mean()"),
    in_pandas("d.k / d.z"),
    in_pandas('(d.g == "a") | (d.s != "b")'),
    "~(d.gap > 0)",
    in_pandas("numeric_frame * 2"),
    in_pandas("numeric_frame > 0", answer="r"),
    in_numpy("m - x", "m - x[:, None]"),
    in_pandas("headed / 2"),
    in_pandas("headed @ beta", "headed @ np.array(beta)"),
    Call("counts / n", sized=False),
]
VECTOR_PARTS = [
    Call("at(x)[7]", sized=False),
    Call("at(x)[2:9]", sized=False),
    in_numpy("at(x)[-1]", "np.delete(x, 0)"),
    in_numpy("at(x)[drawn]", "x[drawn]"),
    in_numpy("at(x)[-train]", "np.delete(x, train)"),
    in_numpy("at(x)[p > 0]", "x[p > 0]"),
    "at(x)[gappy > 0]",
    "at(words)[train]",
    "at(f)[-train]",
    in_pandas('at(d.y)[d.g == "a"]', 'd.y[d.g == "a"]'),
    "at(d.s)[train]",
    in_pandas('at(tagged)["k7"]', 'tagged[["k7"]]'),
    in_pandas("at(tagged)[train]", "tagged.iloc[train]"),
    Call("at(items)[[2]]", r_code="items[[2]]", sized=False),
]
MATRIX_PARTS = [
    Call("at(m)[7, :]", sized=False),
    in_numpy("at(m)[:, 2]", "m[:, 1].copy()"),
    in_numpy("at(m)[train, :]", "m[train]"),
    in_numpy("at(m)[:, -1]", "np.delete(m, 0, axis=1)"),
    in_numpy("at(m)[m > 1]", "m.T[m.T > 1]"),
    in_pandas('at(headed)[7, "b"]', 'headed.loc[7, "b"]', sized=False),
    in_pandas('at(headed)[:, "b"]', 'headed["b"].copy()'),
    in_pandas("at(headed)[-train, :]", "headed.drop(headed.index[train])"),
    Call("at(counts)[2, :]", sized=False),
]
FRAME_PARTS = [
    in_pandas('at(d)[7, "y"]', 'd.loc[7, "y"]', sized=False),
    Call("at(d)[7, :]", sized=False),
    Call("at(d)[1:5, 1:3]", sized=False),
    in_pandas("at(d)[:, 2]", "d.iloc[:, 1]", sized=False),
    Call('at(d)[:, c("y", "g")]', sized=False),
    Call("at(d)[:, -1]", sized=False),
    in_pandas("at(d)[-train, :].y", "d.drop(d.index[train]).y"),
    in_pandas("at(d)[drawn, :].y", "d.iloc[drawn].y"),
    in_pandas("at(d)[d.z > 0.5, :].y", "d[d.z > 0.5].y"),
    "at(d)[d.gap > 0, :]",
    'at(d)[train, c("y", "s")]',
    'at(d)[train, "g"]',
]
SURVEYS = [
    Survey(DATA, OPERATORS + VECTOR_PARTS + MATRIX_PARTS + FRAME_PARTS, large=200_000, peer_setup=PLAIN)
]
