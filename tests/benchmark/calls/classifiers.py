"""Classifiers and their scores."""

from tests.benchmark.survey import Call, Survey

SCORES = """\
y = rbinom(n, 1, 0.3)
score = y + rnorm(n)
truth = factor(y)
guess = factor(as_numeric(score > 0.5))
d = data_frame(truth=truth, score=score)
traced = roc(y, score, quiet=True)
ten = factor(rep(seq(1, 10), n / 10))
shuffled = sample(ten)
"""
CASES = """\
train = matrix(rnorm(n * {columns}), ncol={columns})
test = matrix(rnorm(n * {columns} / 4), ncol={columns})
cl = factor(at(train)[:, 1] + rnorm(n) > 0)
"""
AREA = ("scikit-learn", "roc_auc_score(y, score)")


def neighbours(columns, k, small, large):
    peer = f"KNeighborsClassifier({k}).fit(train, cl.codes).predict(test).mean() + 1"
    source = f"knn(train{columns}, test{columns}, cl, k={k})"
    setup = CASES.format(columns=columns) + f"train{columns} = train\ntest{columns} = test"
    # scikit-learn lets no tied neighbour vote, so a few of its classes differ.
    call = Call(source, ("scikit-learn", peer), "mean(as_numeric(r))", tolerance=0.01)
    return Survey(setup, [call], small, large, "from sklearn.neighbors import KNeighborsClassifier")


SURVEYS = [
    Survey(
        SCORES,
        [
            Call("roc(y, score, quiet=True)", AREA, "as_numeric(r.auc)"),
            'roc("truth ~ score", data=d, quiet=True)',
            Call("auc(y, score, quiet=True)", AREA, "as_numeric(r)"),
            "ci_auc(traced)",
            'coords(traced, "best")',
            "confusionMatrix(guess, truth)",
            Call("confusionMatrix(shuffled, ten)", answer="r.byClass"),
            "createDataPartition(truth, p=0.7)",
            "createDataPartition(score, p=0.7)",
        ],
        small=500,
        large=200_000,
        peer_setup="from sklearn.metrics import roc_auc_score",
    ),
    neighbours(2, k=3, small=1000, large=20_000),
    neighbours(4, k=5, small=120, large=20_000),
    neighbours(12, k=25, small=400, large=8000),
    neighbours(85, k=5, small=400, large=4800),
]
