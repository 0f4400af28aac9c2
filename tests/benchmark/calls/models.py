"""Models, their generics and formulas."""

from tests.benchmark.survey import Call, Survey

DATA = """\
d = data_frame(a=rnorm(n), b=runif(n), e=rnorm(n), g=factor(sample(c("p", "q", "r", "s"), n, replace=True)))
d["y"] = 20 + d.a + 2 * d.b + rnorm(n)
d["won"] = rbinom(n, 1, plogis(d.a))
d["count"] = rpois(n, exp(1 + d.b + rnorm(n) / 2))
d["kind"] = cut(d.y, c(0, 20, 22, 40), labels=c("low", "mid", "high"))
one = head(d, 1)
"""
PEERS = """\
import numpy as np, pandas as pd, patsy, statsmodels.api as sm, statsmodels.formula.api as smf
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis as LDA
from sklearn.discriminant_analysis import QuadraticDiscriminantAnalysis as QDA
plain = pd.DataFrame(d)
"""


def statsmodels(source, expression, answer="", **more):
    return Call(source, ("statsmodels", expression), answer, **more)


def fitted_by(source, model):
    return statsmodels(source, f"{model}.params['a']", 'at(coef(r))["a"]', tolerance=1e-3)


def generalized(response, family, theirs):
    return fitted_by(
        f'glm("{response} ~ a + b + g", data=d, family={family})',
        f"smf.glm('{response} ~ a + b + g', plain, family=sm.families.{theirs}).fit()",
    )


def unsized(*sources):
    return [Call(source, sized=False) for source in sources]


FITS = [
    fitted_by('lm("y ~ a", data=d)', "smf.ols('y ~ a', plain).fit()"),
    fitted_by('lm("y ~ a * g + b", data=d)', "smf.ols('y ~ a * g + b', plain).fit()"),
    'lm("log(y) ~ poly(a, 3) + I(b^2)", data=d)',
    'lm("y ~ .", data=d, subset="b > 0.2")',
    'lm("cbind(y, e) ~ a + b", data=d)',
    generalized("won", "binomial", "Binomial()"),
    generalized("count", "poisson", "Poisson()"),
    generalized("y", "Gamma", "Gamma()"),
    'glm_nb("count ~ a + b", data=d)',
    Call(
        'lda("kind ~ a + b + e", data=d)',
        ("scikit-learn", "LDA('lsqr').fit(plain[['a', 'b', 'e']], plain.kind.cat.codes).means_"),
        "r.means",
    ),
    Call(
        'qda("kind ~ a + b + e", data=d)',
        ("scikit-learn", "QDA().fit(plain[['a', 'b', 'e']], plain.kind.cat.codes).means_"),
        "r.means",
    ),
    Call('lda("kind ~ a + b + e", data=d, CV=True)', answer="r.posterior"),
]
LINEAR = [
    "summary(fit)",
    *unsized("coef(fit)", "coefficients(fit)", "vcov(fit)", "confint(fit)", "sigma(fit)", "nobs(fit)"),
    *unsized("df_residual(fit)", "formula(fit)", "family(fit)"),
    *("fitted(fit)", "residuals(fit)", "resid(fit)", "weights(fit)", "deviance(fit)", "logLik(fit)"),
    *("AIC(fit)", "BIC(fit)", "extractAIC(fit)"),
    statsmodels("predict(fit, d)", "theirs.predict(plain)"),
    statsmodels(
        'predict(fit, d, interval="confidence")', "theirs.get_prediction(plain).conf_int()", "at(r)[:, 2:3]"
    ),
    Call('predict(fit, one, interval="prediction")', sized=False),
    Call('predict(fit, type="terms")', answer="r"),
    'update(fit, ". ~ . - e")',
    Call("simulate(fit, 2)", answer="r"),
    Call("model_matrix(fit)", answer="r"),
    Call("model_frame(fit)", answer="r.y"),
]
GENERALIZED = [
    "summary(logit)",
    "confint(logit)",
    Call("confint_default(logit)", sized=False),
    statsmodels('predict(logit, d, type="response")', "theirs.predict(plain)"),
    "residuals(logit)",
    'weights(logit, "working")',
    Call(
        "predict(linear, d)",
        ("scikit-learn", "by_lda.predict_proba(plain[['a', 'b']])"),
        "r.posterior",
        tolerance=0.01,
    ),
    Call(
        "predict(curved, d)",
        ("scikit-learn", "by_qda.predict_proba(plain[['a', 'b']])"),
        "r.posterior",
        tolerance=0.01,
    ),
    *unsized("binomial()", "poisson()", "Gamma()", "gaussian()", "inverse_gaussian()", "quasibinomial()"),
    *unsized("quasipoisson()", "glm_control(maxit=50)"),
]
FORMULAS = [
    Call('model_matrix("y ~ a * g", d)', ("patsy", "patsy.dmatrix('a + g + a:g', plain).sum()"), "sum_(r)"),
    Call('model_frame("log(y) ~ a + g", d)', answer="r.a"),
    Call("poly(d.a, 3)", answer="r"),
    Call("ns(d.a, 4)", answer="r"),
    Call("bs(d.a, 6)", ("patsy", "patsy.bs(plain.a, 6)"), "r"),
    Call("[attach(d), detach(d)]", answer="1", r_code="list(attach(d), detach(d))", sized=False),
    *unsized('as_formula("y ~ a + g")', 'all_vars(as_formula("y ~ a"))', 'reformulate(c("a", "g"), "y")'),
    Call('terms("y ~ a * g")', answer='length(attr(r, "term.labels"))', sized=False),
    *unsized("contrasts(d.g)", "contr_treatment(4)", "contr_SAS(4)", "contr_sum(4)", "contr_helmert(4)"),
    Call("contr_poly(4)", sized=False),
]
SURVEYS = [
    Survey(DATA, FITS, large=100_000, peer_setup=PEERS),
    Survey(
        DATA + 'fit = lm("y ~ a + b + e + g", data=d, weights="b + 1")',
        LINEAR,
        large=100_000,
        peer_setup=PEERS + "theirs = smf.wls('y ~ a + b + e + g', plain, weights=plain.b + 1).fit()",
    ),
    Survey(
        DATA
        + 'logit = glm("won ~ a + b", data=d, family=binomial)\n'
        + 'linear = lda("kind ~ a + b", data=d)\ncurved = qda("kind ~ a + b", data=d)',
        GENERALIZED,
        large=100_000,
        peer_setup=PEERS
        + "theirs = smf.glm('won ~ a + b', plain, family=sm.families.Binomial()).fit()\n"
        + "by_lda, by_qda = (x().fit(plain[['a', 'b']], plain.kind.cat.codes) for x in (LDA, QDA))",
    ),
    Survey(DATA, FORMULAS, large=100_000, peer_setup=PEERS),
]
