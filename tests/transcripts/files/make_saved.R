# Writes the R files that saved.transcript reads. Run it in this folder.
plots <- data.frame(
  soil = factor(c("loam", NA, "clay"), c("sand", "loam", "clay")), depth = c(10L, NA, 30L),
  wet = c(TRUE, NA, FALSE), owner = c("Zoë", iconv("Peña", "UTF-8", "latin1"), NA),
  sown = as.Date("2024-03-01") + c(0, NA, 8), row.names = c(2, 5, 9)
)
saveRDS(plots, "plots.rds", compress = "xz")
saveRDS(tibble::tibble(x = 1:3, z = scale(c(2, 4, 9))), "scaled.rds", version = 2, ascii = TRUE)
saveRDS(lm(dist ~ speed, head(cars)), "fit.rds")
odds <- list(n = 3L, list(word = "x", NULL), gaps = c(1L, NA), grade = ordered(c(a = "B", b = "A")))
tally <- table(side = c("H", "T", "H"))
cross <- table(a = c(1, 1, 2), b = c("u", "v", "v"))
grid <- matrix(c(1.5, 2, NA, 4), 2, dimnames = list(NULL, c("p", "q")))
cube <- array(1:8, c(2, 2, 2))
none <- plots[0, ]
double <- function(x) 2 * x
save(odds, tally, cross, grid, cube, none, double, file = "workspace.RData", compress = "bzip2")

from_bytes <- function(...) rawToChar(as.raw(c(...)))
saveRDS(list(
  marked = c(`Encoding<-`(from_bytes(195, 169), "latin1"), "\u00e9", "", "e"),
  windows = c(from_bytes(97, 241, 111), from_bytes(128, 53)),
  unix = c(from_bytes(97, 195, 177, 111), from_bytes(226, 130, 172, 53))
), "encodings.rds", version = 2)
