# Times one statement as timing.py does. Reads its request from standard input and replies in JSON.
suppressMessages(for (package in c(
  "ISLR2", "boot", "class", "splines", "leaps", "lmtest", "sandwich", "car", "caret", "dplyr", "pROC",
  "MASS", "knitr", "readxl", "broom"
)) library(package, character.only = TRUE))

local({
  request <- jsonlite::fromJSON(paste(readLines(file("stdin"), warn = FALSE), collapse = "\n"))
  now <- function() as.numeric(Sys.time())
  sink(nullfile())
  pdf(NULL)
  eval(parse(text = request$setup), globalenv())
  statement <- parse(text = request$statement)
  times <- numeric()
  started <- now()
  while ((spent <- now() - started) < request$seconds || (length(times) < 3 && spent < 10)) {
    before <- now()
    eval(statement, globalenv())
    times[length(times) + 1] <- now() - before
  }
  answer <- as.numeric(unlist(eval(parse(text = request$answer), globalenv())))
  sink()
  seconds <- if (length(times) < 20) min(times) else median(times)
  cat(jsonlite::toJSON(list(seconds = seconds, answer = answer), digits = NA, na = "null"))
})
