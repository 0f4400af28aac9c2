"""The classical hypothesis tests."""

from rlike.classical.chi_squared import chisq_test, mcnemar_test
from rlike.classical.correlation import cor_test
from rlike.classical.fisher import fisher_test
from rlike.classical.kolmogorov import ks_test
from rlike.classical.location import kruskal_test, wilcox_test
from rlike.classical.means import t_test
from rlike.classical.normality import shapiro_test
from rlike.classical.pairwise import p_adjust, pairwise_t_test
from rlike.classical.proportions import binom_test, prop_test
from rlike.classical.spread import bartlett_test, leveneTest, var_test

__all__ = [
    "bartlett_test",
    "binom_test",
    "chisq_test",
    "cor_test",
    "fisher_test",
    "kruskal_test",
    "ks_test",
    "leveneTest",
    "mcnemar_test",
    "p_adjust",
    "pairwise_t_test",
    "prop_test",
    "shapiro_test",
    "t_test",
    "var_test",
    "wilcox_test",
]
