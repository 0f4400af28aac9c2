"""ROC curves, confusion matrices, neighbours and stratified splits."""

from tests.benchmark.timing import Job, Side

SCORES = """\
set_seed(1)
y = rbinom({n}, 1, 0.3)
score = y + rnorm({n})
truth = factor(y)
guess = factor(as_numeric(score > 0.5))
"""
CASES = """\
set_seed(1)
train = matrix(rnorm({n} * {columns}), ncol={columns})
test = matrix(rnorm({n} * {columns} / 4), ncol={columns})
cl = factor(at(train)[:, 1] + rnorm({n}) > 0)
"""


def score_jobs(n):
    setup = SCORES.format(n=n)
    sklearn = Side("area = roc_auc_score(y, score)", "area", "from sklearn.metrics import roc_auc_score")
    curve = Side("r = roc(y, score, quiet=True)", "as_numeric(r.auc)", setup)
    confusion = Side("r = confusionMatrix(guess, truth)\nprint_(r)", "r.byClass", setup)
    split = Side("set_seed(2)\nr = createDataPartition(truth, p=0.7)", "head(r.Resample1)", setup)
    return [
        Job(f"roc, {n:,} rows", curve, peers={"scikit-learn": sklearn}),
        Job(f"confusionMatrix, {n:,} rows, printed", confusion),
        Job(f"createDataPartition, {n:,} rows", split),
    ]


def neighbour_job(n, columns):
    ours = Side("r = knn(train, test, cl, k=5)", "mean(as_numeric(r))", CASES.format(n=n, columns=columns))
    sklearn = Side(
        "r = KNeighborsClassifier(5).fit(train, cl.codes).predict(test)",
        "r.mean() + 1",
        "from sklearn.neighbors import KNeighborsClassifier",
    )
    # scikit-learn lets no tied neighbour vote, so a few of its classes differ.
    name = f"knn, {n:,} rows of {columns} columns"
    return Job(name, ours, peers={"scikit-learn": sklearn}, tolerance=0.01)


JOBS = [
    *score_jobs(500),
    *score_jobs(1_000_000),
    neighbour_job(1000, 2),
    neighbour_job(20_000, 4),
    neighbour_job(4800, 85),
]
