# Writes every bundled set again from the installed R packages. Run it in this folder:
#   Rscript export.R
words <- function(text) scan(text = text, what = "", quiet = TRUE)
sets <- list(
  datasets = words("
    airquality anscombe attitude cars chickwts esoph faithful infert InsectSprays iris LifeCycleSavings
    longley mtcars npk PlantGrowth pressure sleep stackloss swiss ToothGrowth trees USArrests warpbreaks women"),
  MASS = words("
    Animals birthwt Boston Cars93 cats crabs hills Insurance menarche Pima.te Pima.tr quine survey whiteside"),
  ISLR2 = words("Auto Boston Carseats College Credit Default Hitters Portfolio Smarket Wage Weekly"),
  carData = words("Davis Duncan Mroz Prestige Salaries")
)

# The fewest digits that give the same double back. jsonlite rounds correctly, as Python does.
exactly <- function(x) {
  text <- sprintf("%.17g", x)
  known <- which(!is.na(x))
  for (format in c("%.16g", "%.15g")) {
    shorter <- sprintf(format, x[known])
    same <- jsonlite::fromJSON(sprintf("[%s]", toString(shorter))) == x[known]
    text[known[same]] <- shorter[same]
  }
  text
}

type_of <- function(x) {
  if (is.factor(x)) setNames(list(I(levels(x))), class(x)[1]) else typeof(x)
}

export <- function(name, package) {
  set <- getExportedValue(package, name)
  labels <- rownames(set)
  rows <- if (identical(labels, as.character(seq_along(labels)))) "counted" else typeof(type.convert(labels, as.is = TRUE))
  cells <- set
  cells[] <- lapply(set, function(x) if (is.double(x)) exactly(x) else x)
  write.csv(
    cells, file.path(package, paste0(name, ".csv")),
    quote = which(sapply(set, is.factor)), row.names = rows != "counted", fileEncoding = "UTF-8"
  )
  schema <- list(rows = rows, columns = lapply(set, type_of))
  schema$omitted <- as.vector(na.action(set))
  schema
}

for (package in names(sets)) {
  dir.create(package, showWarnings = FALSE)
  schema <- sapply(sets[[package]], export, package, simplify = FALSE)
  jsonlite::write_json(schema, file.path(package, "schema.json"), auto_unbox = TRUE, pretty = TRUE)
}
