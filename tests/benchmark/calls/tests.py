"""Hypothesis tests."""

from tests.benchmark.survey import Call, Survey

SAMPLES = """\
x = rnorm(n)
y = x / sqrt(n) + rnorm(n)
two = factor(sample(c("p", "q"), n, replace=True))
g = factor(sample(4, n, replace=True))
d = data_frame(x=x, y=y, two=two, g=g, word=as_character(two))
"""
SCIPY = """\
import numpy as np
from scipy import stats
x, y = np.asarray(x), np.asarray(y)
def groups(g): return [x[g.codes == k] for k in range(len(g.categories))]
"""
COUNTS = """\
g = factor(sample(4, n, replace=True))
h = factor(sample(3, n, replace=True))
two = factor(sample(2, n, replace=True))
other = factor(sample(2, n, replace=True))
square = table(two, other)
wide = table(two, g)
both = table(g, h)
line = table(g)
sparse = table(sample(6, 30, replace=True), sample(7, 30, replace=True))
"""
SCIPY_COUNTS = """\
import numpy as np
from scipy import stats
square, both, line = np.asarray(square), np.asarray(both), np.asarray(line)
"""
# SciPy gives the odds ratio and its interval apart from the test, and takes half a minute on the large table.
FISHER = "(stats.contingency.odds_ratio(square).confidence_interval(), stats.fisher_exact(square).pvalue)[1]"


def beside_scipy(source, peer, **options):
    return Call(source, ("SciPy", f"stats.{peer}.pvalue"), "r.p_value", **options)


SURVEYS = [
    Survey(
        SAMPLES + "gaps = ifelse(y > 1, NA, x)",
        [
            beside_scipy("t_test(x, y)", "ttest_ind(x, y, equal_var=False)"),
            beside_scipy("t_test(x, y, paired=True)", "ttest_rel(x, y)"),
            beside_scipy('t_test("x ~ two", data=d)', "ttest_ind(*groups(two), equal_var=False)"),
            "var_test(x, y)",
            beside_scipy("cor_test(x, y)", "pearsonr(x, y)"),
            'cor_test("~ x + y", data=d)',
            beside_scipy("ks_test(x, y)", "ks_2samp(x, y)", tolerance=0.05),
            beside_scipy(
                'ks_test(x, "pnorm")', 'ks_1samp(x, stats.norm.cdf, method="asymp")', tolerance=1e-4
            ),
            beside_scipy('bartlett_test("x ~ g", data=d)', "bartlett(*groups(g))"),
            "pairwise_t_test(x, g)",
            "t_test(gaps, y)",
            't_test("x ~ word", data=d)',
        ],
        small=100,
        large=400_000,
        peer_setup=SCIPY,
    ),
    Survey(
        SAMPLES,
        [
            beside_scipy("wilcox_test(x, y)", "mannwhitneyu(x, y)"),
            "wilcox_test(round(x), round(y))",
            beside_scipy("wilcox_test(x, y, paired=True)", "wilcoxon(x, y, correction=True)"),
            beside_scipy('kruskal_test("x ~ g", data=d)', "kruskal(*groups(g))"),
            beside_scipy('cor_test(x, y, method="spearman")', "spearmanr(x, y)", tolerance=0.01),
            Call('leveneTest("x ~ g", data=d)', ("SciPy", "stats.levene(*groups(g)).pvalue"), "at(r)[1, 3]"),
        ],
        small=100,
        large=100_000,
        peer_setup=SCIPY,
    ),
    Survey(
        SAMPLES + "many = factor(rep(seq(1, n / 25), 25))\np = runif(n) ** 4\nu = runif(n) - 0.5",
        [
            beside_scipy("shapiro_test(x)", "shapiro(x)", tolerance=1e-4),
            beside_scipy('cor_test(x, y, method="kendall")', "kendalltau(x, y)"),
            # The search for these bounds turns on the data's last bits, where rnorm's may not be R's.
            "wilcox_test(u, p, conf_int=True)",
            "wilcox_test(u, conf_int=True)",
            Call("pairwise_t_test(x, many)", answer="r.p_value"),
            'p_adjust(p, "hommel")',
        ],
        small=100,
        large=4000,
        peer_setup=SCIPY,
    ),
    # Samples this small have exact p-values.
    Survey(
        SAMPLES,
        [
            beside_scipy("wilcox_test(x, y)", 'mannwhitneyu(x, y, method="exact")'),
            beside_scipy("wilcox_test(x)", "wilcoxon(x)"),
            "wilcox_test(x, y, conf_int=True)",
            beside_scipy('cor_test(x, y, method="kendall")', "kendalltau(x, y)"),
            beside_scipy("ks_test(x, y)", "ks_2samp(x, y)"),
            beside_scipy('ks_test(x, "pnorm")', "ks_1samp(x, stats.norm.cdf)"),
        ],
        small=30,
        large=None,
        peer_setup=SCIPY,
    ),
    Survey(
        COUNTS,
        [
            "chisq_test(g, h)",
            beside_scipy("chisq_test(both)", "chi2_contingency(both)", sized=False),
            beside_scipy("chisq_test(line)", "chisquare(line)", sized=False),
            "mcnemar_test(two, other)",
            Call("prop_test(square)", sized=False),
            Call("prop_test(42, 100)", sized=False),
            beside_scipy("binom_test(0.48 * n, n)", "binomtest(round(0.48 * n), n)"),
            Call("fisher_test(square)", ("SciPy", FISHER), "r.p_value", sized=False),
            "fisher_test(two, other)",
            Call("fisher_test(wide)", sized=False),
            Call("fisher_test(both)", sized=False),
        ],
        small=100,
        large=100_000,
        peer_setup=SCIPY_COUNTS,
    ),
    Survey(
        COUNTS,
        [
            "fisher_test(both, simulate_p_value=True)",
            "chisq_test(both, simulate_p_value=True)",
            "chisq_test(line, simulate_p_value=True)",
            Call("chisq_test(sparse, simulate_p_value=True)", sized=False),
        ],
        small=100,
        large=5000,
    ),
    Survey(
        "p = runif(n) ** 4",
        ["p_adjust(p)", Call('p_adjust(p, "BH")', ("SciPy", "stats.false_discovery_control(p)"))],
        small=20,
        large=100_000,
        peer_setup="import numpy as np; from scipy import stats; p = np.asarray(p)",
    ),
]
