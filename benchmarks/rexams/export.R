# Rscript export.R moodle|pdf COUNT FOLDER, from this folder.
library(exams, quietly = TRUE)
options(exams_tex = "tools")  # the installed TeX, with no attempt to fetch packages
given <- commandArgs(trailingOnly = TRUE)
count <- as.integer(given[2])
twins <- normalizePath(c("cache.Rmd", "overlap.Rmd"))
dir.create(given[3])
if (given[1] == "moodle") {
  exams2moodle(twins, n = count, dir = given[3])
} else {
  # R/exams' default template, with the font encoding that Vietnamese needs.
  stock <- readLines(system.file("tex", "plain.tex", package = "exams"))
  vietnamese <- "\\usepackage[T5]{fontenc}\\usepackage{lmodern}"
  template <- tempfile(fileext = ".tex")
  writeLines(replace(stock, grep("fontenc", stock), vietnamese), template)
  exams2pdf(rep(twins, 6), n = count, dir = given[3], template = template)
}
