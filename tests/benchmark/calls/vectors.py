"""Functions on vectors."""

from tests.benchmark.survey import Call, Survey

NUMBERS = """\
x = rnorm(n)
y = x + rnorm(n)
u = runif(n)
k = as_numeric(sample(100, n, replace=True))
gaps = ifelse(u < 0.1, NA, x)
up = x > 0
f = factor(sample(letters, n, replace=True))
b = c(a=1.5, b=2.25, e=-3)
"""
COLUMNS = """\
m = matrix(rnorm(12 * n), ncol=12)
d = as_data_frame(m)
gaps = ifelse(m > 2, NA, m)
V = cov(d)
x = rnorm(n)
y = x + rnorm(n)
"""
WORDS = """\
x = rnorm(n)
u = runif(n)
k = sample(100, n, replace=True)
g = sample(letters, n, replace=True)
ids = paste0("id", sample(n))
digits = as_character(round_(x, 3))
d = data_frame(g=g, k=k)
e = data_frame(g=g, ids=ids, x=ifelse(u < 0.1, NA, x))
"""
PEERS = """\
import numpy as np, pandas as pd
from scipy import special, stats
for name in ("x", "y", "u", "k", "gaps", "up", "m", "g", "ids", "digits"):
    if name in globals():
        globals()[name] = np.array(globals()[name])
"""


def numpy(source, peer, **options):
    return Call(source, ("NumPy", peer), **options)


def pandas(source, peer, **options):
    return Call(source, ("pandas", peer), **options)


def scipy(source, peer, **options):
    return Call(source, ("SciPy", peer), **options)


def small(*sources):
    return [Call(source, sized=False) for source in sources]


TOTALS = [
    numpy("mean(x)", "x.mean()"),
    numpy("mean(gaps, na_rm=True)", "np.nanmean(gaps)"),
    numpy("mean(up)", "up.mean()"),
    scipy("mean(x, trim=0.1)", "stats.trim_mean(x, 0.1)"),
    numpy("weighted_mean(x, u)", "np.average(x, weights=u)"),
    numpy("sum_(x)", "x.sum()"),
    numpy("sd(x)", "x.std(ddof=1)"),
    numpy("var(gaps, na_rm=True)", "np.nanvar(gaps, ddof=1)"),
    numpy("cor(x, y)", "np.corrcoef(x, y)[0, 1]"),
    numpy("max_(x)", "x.max()"),
    numpy("range_(gaps, na_rm=True)", "np.nanmin(gaps), np.nanmax(gaps)"),
    numpy("median(x)", "np.median(x)"),
    numpy("quantile(x)", "np.quantile(x, [0, 0.25, 0.5, 0.75, 1])"),
    scipy("IQR(x)", "stats.iqr(x)"),
    scipy("mad(x)", "1.4826 * stats.median_abs_deviation(x)"),
    "fivenum(x)",
    *small("sum_(up)", "prod(u)", "min_(x)", "any_(up)", "all_(up)", "cov(x, y)"),
]
ELEMENTS = [
    numpy("exp(x)", "np.exp(x)"),
    numpy("log(u)", "np.log(u)"),
    numpy("sin(x)", "np.sin(x)"),
    scipy("lgamma(k)", "special.gammaln(k)"),
    scipy("choose(k, 3)", "special.comb(k, 3)"),
    numpy("round_(x, 2)", "x.round(2)"),
    "signif(x, 3)",
    numpy("ifelse(up, x, 0)", "np.where(up, x, 0)"),
    numpy("pmax(x, 0)", "np.maximum(x, 0)"),
    numpy("cumsum(x)", "x.cumsum()"),
    numpy("diff(x)", "np.diff(x)"),
    numpy("as_integer(x)", "x.astype(int)"),
    *small("sqrt(2)", "round_(pi, 2)", "round_(b, 1)", "choose(10, 3)", "zapsmall(x)", "pmin(x, y)"),
    *small(*(f"{name}(u)" for name in ("sqrt", "expm1", "log1p", "log2", "log10", "cos", "tan", "tanh"))),
    *small(*(f"{name}(u)" for name in ("asin", "acos", "atan", "atanh", "gamma", "factorial", "cumprod"))),
    *small(*(f"{name}(x)" for name in ("abs_", "sign", "floor", "ceiling", "trunc", "cummax", "cummin"))),
]
SEARCHES = [
    numpy("sort(x)", "np.sort(x)"),
    numpy("order(x)", "x.argsort() + 1"),
    numpy("order(f, x)", "np.lexsort((x, f.codes)) + 1"),
    scipy("rank(x)", "stats.rankdata(x)"),
    scipy("rank(k)", "stats.rankdata(k)"),
    numpy("rev(x)", "x[::-1].copy()"),
    numpy("which(up)", "np.flatnonzero(up) + 1"),
    pandas("unique(k)", "pd.unique(k)"),
    pandas("duplicated(k)", "pd.Index(k).duplicated()"),
    numpy("is_element(k, c(1, 5))", "np.isin(k, [1, 5])"),
    *small("sort(b)", "which_max(x)", "which_min(b)", "match(k, c(1, 5))"),
]
BUILDING = [
    numpy("c(x, 1)", "np.append(x, 1)"),
    numpy("seq(1, n)", "np.arange(1.0, n + 1)"),
    numpy("seq(0, 1, length_out=n)", "np.linspace(0, 1, n)"),
    numpy("rep(c(1, 2), n)", "np.tile([1.0, 2.0], n)"),
    numpy("all_equal(x, x + 1e-10)", "np.allclose(x, x + 1e-10, atol=1e-8)"),
    numpy("anyNA(x)", "np.isnan(x).any()"),
    *small("c(1, 2, 3)", 'c("a", "b")', "c(a=1, b=2)", "append(x, 0, after=5)", "unlist(list_(a=1, b=b))"),
    *small("rep(0, n)", "seq_len(n)", "seq_along(x)", "numeric(n)", "character(n)", "logical(n)"),
    *small("length(x)", "names(b)", 'setNames(b, c("p", "q", "r"))', "unname(b)", 'attr(b, "names")'),
    *small("as_numeric(f)", "as_logical(k)", "as_vector(b)", "class_(x)", "identical(x, y)", "isTRUE(True)"),
    *small("is_na(gaps)", "is_finite(x)", "is_infinite(x)", "is_null(x)"),
    *small("is_numeric(x)", "is_character(x)", "is_logical(x)", 'getOption("digits")', 'options("digits")'),
]
MATRICES = [
    numpy("cor(m)", "np.corrcoef(m.T)"),
    numpy("cov(d)", "np.cov(m.T)"),
    pandas('cor(gaps, use="pairwise")', "pd.DataFrame(gaps).corr()"),
    numpy('cor(gaps, use="complete")', "np.corrcoef(gaps[~np.isnan(gaps).any(axis=1)].T)"),
    scipy('cor(m, method="spearman")', "stats.spearmanr(m).statistic"),
    scipy("head(scale(d))", "stats.zscore(m, ddof=1)[:6]", answer="r"),
    *small('cor(x, y, method="kendall")', "cov2cor(V)", "round_(V, 2)", "is_na(d)"),
]
TEXT = [
    'paste("x", round_(x, 3))',
    "paste0(g, k)",
    'paste(g, collapse="+")',
    'sprintf("%s: %.2f", g, x)',
    "format_(x, digits=3)",
    'formatC(x, digits=2, format="f")',
    "nchar(as_character(u))",
    "cat(x)",
    pandas("as_numeric(digits)", "digits.astype(float)"),
    pandas("nchar(ids)", "pd.Series(ids).str.len()"),
    "toupper(g)",
    "sort(ids)",
    "order(g, x)",
    "unique(g)",
    pandas("duplicated(d)", "d.duplicated()"),
    pandas("match(g, letters)", "pd.Index(letters).get_indexer(g) + 1"),
    pandas('is_element(g, c("a", "e"))', 'pd.Index(g, object).isin(["a", "e"])'),
    'ifelse(x > 0, "up", "down")',
    'ifelse(e.x > 0, "up", "down")',
    "which(e.x > 0)",
    "sum_(e.x > 0, na_rm=True)",
    "paste(e.g, e.ids)",
    pandas('is_element(e.ids, c("id1", "id2"))', 'pd.Series(e.ids).isin(["id1", "id2"])'),
    "match(ids, e.ids)",
    *small('paste("n =", n)', 'sprintf("%d of %.2f", n, pi)', "format_(pi, nsmall=2)", 'cat("mean", pi)'),
    *small("tolower(g)", "format_pval(c(0.012, 1e-20))"),
    Call("print_(pi)", answer="0", sized=False),
]
SURVEYS = [
    Survey(NUMBERS, [*TOTALS, *ELEMENTS, *SEARCHES, *BUILDING], large=500_000, peer_setup=PEERS),
    Survey(COLUMNS, MATRICES, large=100_000, peer_setup=PEERS),
    Survey(WORDS, TEXT, large=100_000, peer_setup=PEERS),
]
