"""Reading and writing files."""

from tests.benchmark.survey import Call, Survey

TABLE = """\
kinds = c("low", "mid", "high")
d = data_frame(x=rnorm(n), y=round_(runif(n), 3), k=rpois(n, 4), g=sample(kinds, n, replace=True))
"""
# R reads the files that Python has written.
TEXT_FILES = """\
write_csv(d, "a.csv", row_names=False)  # R: NULL
d.to_csv("a.tsv", sep="\\t", index=False)  # R: NULL
d.to_csv("a.txt", sep=" ", index=False)  # R: NULL
d.to_csv("semicolons.csv", sep=";", decimal=",", index=False)  # R: NULL
write_csv(d.mask(d.eq(4) | d.eq("mid")).assign(id=paste("case", d.index)), "gaps.csv")  # R: NULL
write_csv(data_frame(matrix(d.y, ncol=100)).assign(x=1), "wide.csv", row_names=False)  # R: NULL
"""
OTHER_FILES = """\
import pandas, rdata  # R: NULL
plain = pandas.DataFrame(d).astype({"k": "int32", "g": object})  # R: NULL
plain.to_excel("a.xlsx", index=False)  # R: NULL
rdata.write_rds("a.rds", plain)  # R: NULL
rdata.write_rda("a.RData", {"d": plain})  # R: NULL
"""


def read(source, in_pandas):
    return Call(source, ("pandas", f"pd.{in_pandas}.x.sum()"), "sum_(r.x)")


SURVEYS = [
    Survey(
        TABLE + TEXT_FILES,
        [
            read('read_csv("a.csv")', 'read_csv("a.csv")'),
            read('read_csv("a.csv", stringsAsFactors=True)', 'read_csv("a.csv", dtype={"g": "category"})'),
            read('read_csv("gaps.csv")', 'read_csv("gaps.csv")'),
            read('read_csv("wide.csv")', 'read_csv("wide.csv")'),
            read('read_csv2("semicolons.csv")', 'read_csv("semicolons.csv", sep=";", decimal=",")'),
            read('read_delim("a.tsv")', 'read_table("a.tsv")'),
            read('read_table("a.txt", header=True)', 'read_table("a.txt", sep=r"\\s+")'),
            Call('write_csv(d, "out.csv")', ("pandas", 'd.to_csv("out.csv") or 0'), "0"),
        ],
        large=200_000,
        peer_setup="import pandas as pd",
    ),
    Survey(
        TABLE + OTHER_FILES,
        [
            read('read_excel("a.xlsx")', 'read_excel("a.xlsx", engine="calamine")'),
            Call('readRDS("a.rds")', ("rdata", 'rdata.read_rds("a.rds").x.sum()'), "sum_(r.x)"),
            Call('load("a.RData")', ("rdata", 'len(rdata.read_rda("a.RData"))'), "length(r)"),
        ],
        large=20_000,
        peer_setup="import pandas as pd",
    ),
    Survey(
        TABLE + 'coefficients = coef(summary(lm("y ~ x + g", data=d)))',
        [
            "kable(d, digits=2)",
            Call("kable(coefficients)", sized=False),
            Call('kable(d, "html")', answer="0"),
            *(
                Call(f'data("{name}")', answer="nrow(r)", r_code=f'get(data("{name}"))', sized=False)
                for name in ("mtcars", "iris", "Boston", "Default")
            ),
        ],
        large=2000,
    ),
]
