# Times statements as timing.py does. Each line of standard input is a request, and gets one line of JSON.
suppressMessages(for (package in c(
  "ISLR2", "boot", "class", "splines", "leaps", "lmtest", "sandwich", "car", "caret", "dplyr", "pROC",
  "MASS", "knitr", "readxl", "broom"
)) library(package, character.only = TRUE))

local({
  now <- function() as.numeric(Sys.time())
  best_time <- function(run, seconds) {
    times <- numeric()
    batch <- 1
    started <- now()
    while ((spent <- now() - started) < seconds || (length(times) < 3 && spent < 5 * seconds + 1)) {
      before <- now()
      for (i in seq_len(batch)) run()
      took <- now() - before
      if (took < 1e-4) batch <- 2 * batch else times[length(times) + 1] <- took / batch
    }
    if (length(times) < 20) min(times) else median(times)
  }
  evaluate <- function(text) eval(parse(text = text), globalenv())
  prepared <- NULL
  answer <- function(request) {
    setwd(request$folder)
    if (!identical(prepared, request$setup)) {
      prepared <<- NULL
      rm(list = ls(globalenv()), envir = globalenv())
      graphics.off()
      pdf(NULL)
      evaluate(request$setup)
      prepared <<- request$setup
    }
    statement <- parse(text = request$statement)
    run <- function() eval(statement, globalenv())
    typed <- function() {
      result <- withVisible(evaluate(request$statement))
      if (result$visible) print(result$value)
    }
    seconds <- best_time(if (request$typed) typed else run, request$seconds)
    set.seed(1)
    run()
    numbers <- as.numeric(unlist(evaluate(request$answer)))
    previous <- options(max.print = 60)
    on.exit(options(previous))
    text <- if (nzchar(request$shown)) capture.output(print(evaluate(request$shown))) else character()
    list(seconds = seconds, numbers = as.character(numbers), text = text)
  }

  options(useFancyQuotes = FALSE)
  requests <- file("stdin", "r")
  sink(nullfile())
  while (length(line <- readLines(requests, 1))) {
    reply <- tryCatch(answer(jsonlite::fromJSON(line)), error = function(e) list(error = conditionMessage(e)))
    sink()
    cat(jsonlite::toJSON(reply, digits = NA, na = "null"), "\n")
    flush(stdout())
    sink(nullfile())
  }
})
