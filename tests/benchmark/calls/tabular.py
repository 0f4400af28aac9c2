"""Factors, tables, frames and matrices."""

from tests.benchmark.survey import Call, Survey

PEERS = "import numpy as np\nimport pandas as pd\n"
FRAME = """\
d = data_frame(y=rnorm(n), x=runif(n), k=sample(50, n, replace=True), word=sample(letters, n, replace=True))
d["g"] = factor(sample(c("p", "q", "r", "s"), n, replace=True))
d["many"] = factor(sample(n / 20, n, replace=True))
d["gappy"] = ifelse(d.x < 0.1, NA, d.y)
y = rnorm(n)
k = sample(n, n, replace=True)
ids = sample(n, n / 2)
f = factor(sample(c("a", "b", "c"), n, replace=True))
tab = table(d.g, f)
"""
# `p` is the frame in pandas' own class.
PLAIN_FRAME = PEERS + "p = pd.DataFrame(d)\ny, k, ids = map(np.asarray, (y, k, ids))"
MATRIX = """\
v = rnorm(10 * n)
m = matrix(v, n, 10)
w = as_data_frame(m)
centres = colMeans(m)
side = floor(sqrt(n))
u = rnorm(side)
a = matrix(rnorm(side * side), side) / sqrt(side) + diag(side)
"""
PLAIN_MATRIX = PEERS + "p = pd.DataFrame(w)\nv, m, centres, u, a = map(np.asarray, (v, m, centres, u, a))"


def pandas(source, peer, answer=""):
    return Call(source, ("pandas", peer), answer)


def numpy(source, peer, answer=""):
    return Call(source, ("NumPy", peer), answer or "r")


def unsized(*sources):
    return [Call(source, sized=False) for source in sources]


FACTORS = [
    pandas("factor(d.word)", "pd.Categorical(p.word).codes", "as_numeric(r) - 1"),
    pandas("factor(d.k)", "pd.Categorical(p.k).codes", "as_numeric(r) - 1"),
    'factor(d.y > 0, labels=c("no", "yes"))',
    "as_factor(d.k)",
    'ordered(f, levels=c("c", "b", "a"))',
    'relevel(f, ref="b")',
    pandas("droplevels(d.g)", "p.g.array.remove_unused_categories().codes", "as_numeric(r) - 1"),
    "reorder(d.g, d.y, median)",
    "interaction(d.g, f)",
    "gl(4, n / 4)",
    pandas("cut(y, 10)", "pd.cut(y, 10).codes", "as_numeric(r) - 1"),
    *unsized("levels(f)", "nlevels(f)", "is_factor(f)"),
]
TABLES = [
    pandas("table(d.g)", "p.g.value_counts(sort=False)"),
    pandas("table(d.word)", "p.word.value_counts().sort_index()"),
    pandas("table(d.y > 0)", "(p.y > 0).value_counts().sort_index()"),
    pandas("table(d.word, d.k)", 'p.groupby(["word", "k"]).size().unstack(fill_value=0)'),
    pandas('xtabs("y ~ g + k", data=d)', 'p.groupby(["g", "k"]).y.sum().unstack(fill_value=0)'),
    *unsized("prop_table(tab, 1)", "proportions(tab)", "margin_table(tab, 2)", "addmargins(tab)"),
    *unsized("as_data_frame(tab)", "as_table(diag(2))", "dimnames(tab)", "summary(tab)"),
]
GROUPS = [
    pandas("tapply(d.y, d.g, mean)", 'p.groupby("g").y.mean()'),
    pandas("tapply(d.y, d.word, median)", 'p.groupby("word").y.median()'),
    pandas("tapply(d.gappy, d.k, mean, na_rm=True)", 'p.groupby("k").gappy.mean()'),
    pandas("tapply(d.y, d.many, mean)", 'p.groupby("many").y.mean()'),
    pandas("tapply(d.y, d.many, sd)", 'p.groupby("many").y.std()'),
    "tapply(d.y, list_(d.g, f), max_)",
    pandas('aggregate("y ~ g", d, mean)', 'p.groupby("g", as_index=False).y.mean().y', "r.y"),
    pandas('aggregate("y ~ g + k", d, sd)', 'p.groupby(["k", "g"], as_index=False).y.std().y', "r.y"),
    'aggregate("cbind(x, gappy) ~ word", d, median)',
    "by(d.y, d.g, summary)",
    "split(d.y, d.g)",
    pandas("split(d, d.g)", '[len(part) for _, part in p.groupby("g")]', "sapply(r, nrow)"),
]
FRAMES = [
    "summary(y)",
    "summary(f)",
    "summary(d)",
    Call("str_(d)", answer="0"),
    pandas("data_frame(y, k, f)", 'pd.DataFrame({"y": y, "k": k, "f": f}).shape', "dim(r)"),
    "cbind(d, z=y)",
    pandas("rbind(d, d)", "pd.concat([p, p], ignore_index=True).y", "r.y"),
    pandas('subset(d, "y > 0 & k < 20")', "p[(p.y > 0) & (p.k < 20)].y", "r.y"),
    'subset(d, d.g == "p", select=c("x", "y"))',
    Call('transform(d, z="x * y")', ("pandas", "p.assign(z=p.x * p.y).z"), "r.z", "transform(d, z = x * y)"),
    'with_(d, "mean(x * y)")',
    pandas("na_omit(d)", "p.dropna().y", "r.y"),
    Call("na_exclude(d.gappy)", answer="r"),
    pandas("complete_cases(d)", "p.notna().all(axis=1)"),
    Call("na_fail(y)", answer="r"),
    'expand_grid(a=seq(1, n / 2), b=c("u", "v"))',
    pandas("setdiff(k, ids)", "pd.Index(k).difference(ids, sort=False)"),
    "intersect(k, ids)",
    pandas("union(k, ids)", "pd.unique(np.concatenate([k, ids]))"),
    "rownames(d)",
    *unsized("head(d)", "tail(d)", "head(y)", "dim(d)", "nrow(d)", "ncol(d)", "colnames(d)"),
    *unsized("sapply(d, is_factor)", "list_(a=1, b=f)", "na_pass(y)"),
]
MATRICES = [
    numpy("matrix(v, ncol=10)", 'v.reshape(-1, 10, order="F").copy("F")'),
    Call("array(v, c(n, 5, 2))", answer="r"),
    numpy("cbind(1, m)", "np.column_stack([np.ones(n), m])"),
    numpy("rbind(m, m)", "np.vstack([m, m])"),
    pandas("as_matrix(w)", "p.to_numpy(copy=True)", "r"),
    pandas("as_data_frame(m)", "pd.DataFrame(m)"),
    numpy("t(m)", 'm.T.copy("K")'),
    numpy("colSums(m)", "m.sum(0)"),
    pandas("colMeans(w)", "p.mean()"),
    numpy("rowSums(m)", "m.sum(1)"),
    numpy("rowMeans(m)", "m.mean(1)"),
    numpy("apply(m, 2, sd)", "m.std(0, ddof=1)"),
    numpy("apply(m, 1, max_)", "m.max(1)"),
    numpy("apply(m, 1, mean)", "m.mean(1)"),
    numpy("apply(m, 1, which_max)", "m.argmax(1) + 1"),
    Call("apply(m, 1, lambda v: v[0] * 2)", r_code="apply(m, 1, function(v) v[1] * 2)"),
    pandas("sapply(w, mean)", "p.mean()"),
    "lapply(w, range_)",
    Call("sapply(seq(1, n), lambda i: i / 2)", r_code="sapply(seq(1, n), function(i) i / 2)"),
    numpy("sweep(m, 2, centres)", "m - centres"),
    numpy("outer(u, u)", "np.outer(u, u)"),
    numpy("crossprod(m)", "m.T @ m"),
    numpy("tcrossprod(a)", "a @ a.T"),
    numpy("solve(a)", "np.linalg.inv(a)"),
    numpy("det(a)", "np.linalg.det(a)"),
    numpy("diag(u)", "np.diag(u)"),
    "upper_tri(a)",
    "lower_tri(a)",
    *unsized("is_matrix(m)"),
]
SURVEYS = [
    Survey(FRAME, [*FACTORS, *TABLES, *GROUPS, *FRAMES], large=300_000, peer_setup=PLAIN_FRAME),
    Survey(MATRIX, MATRICES, large=100_000, peer_setup=PLAIN_MATRIX),
]
