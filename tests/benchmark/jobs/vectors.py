"""Functions on vectors, indexing and printing, on course-sized and on large input."""

from tests.benchmark.timing import Job, Side

LARGE = "set_seed(1)\nx = rnorm(1000000)\ny = x + rnorm(1000000)\ng = sample(letters, 1000000, replace=True)"
FRAME = LARGE + "\nd = data_frame(x=x, y=y, g=factor(g))"
MATRIX = "set_seed(1)\nm = matrix(rnorm(2000000), ncol=20)"
COURSE = "from rlike.datasets import Boston\nset_seed(1)\ntrain = sample(506, 400)"
LOOP = "kept = numeric(1000)\nfor i in seq(1, 1000):\n    at(kept)[i] = sqrt(i)"


def job(name, statement, answer, setup, target=2):
    return Job(name, Side(statement, answer, setup), target=target)


JOBS = [
    job("mean and sd, 1e6 values", "r = c(mean(x), sd(x))", "r", LARGE),
    job("quantile, 1e6 values", "r = quantile(x)", "r", LARGE),
    job("median, 1e6 values", "r = median(x)", "r", LARGE),
    job("sort, 1e6 values", "r = sort(x)", "head(r)", LARGE),
    job("order, 1e6 values", "r = order(x)", "head(r)", LARGE),
    job("order by text and number, 1e6 values", "r = order(factor(g), x)", "head(r)", LARGE),
    job("rank, 1e6 values", "r = rank(x)", "head(r)", LARGE),
    job("ifelse, 1e6 values", 'r = ifelse(x > 0, "up", "down")', 'sum_(r == "up")', LARGE),
    job("is_element, 1e6 words", 'r = is_element(g, c("a", "e"))', "sum_(r)", LARGE),
    job("paste, 1e5 numbers", 'r = paste("x", round_(at(x)[1:100000], 6))', "sum_(nchar(r))", LARGE),
    job("cor, 1e5 x 20", "r = cor(m)", "r", MATRIX),
    job("Spearman's cor, 1e5 x 20", 'r = cor(m, method="spearman")', "r", MATRIX),
    job("scale, 1e5 x 20", "r = scale(m)", "at(r)[1, :]", MATRIX),
    job("rows by condition, 1e6 rows", "r = at(d)[d.x > 0, :]", "nrow(r)", FRAME),
    job("print a frame, 1e6 rows", "print_(d)", "", FRAME),
    job("leave out training rows, Boston", "r = at(Boston)[-train, :]", "r.medv", COURSE),
    job("resample rows, Boston", "r = at(Boston)[c(train, train), :]", "r.medv", COURSE),
    job("cor, Boston", "r = round_(cor(Boston), 2)", "r", COURSE),
    job("scale, Boston", "r = scale(Boston)", "at(r)[1, :]", COURSE),
    job("quantile, Boston", "r = quantile(Boston.medv)", "r", COURSE),
    job("mean squared error, Boston", "r = mean(at(Boston.medv - Boston.rm)[-train] ** 2)", "r", COURSE),
    job("print a frame, Boston", "print_(Boston)", "", COURSE),
    job("fill a vector in a loop", LOOP, "kept", ""),
]
