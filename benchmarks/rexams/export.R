# Rscript export.R FOLDER moodle|pdf COUNT [EXERCISE], from this folder.
# EXERCISE names one of R/exams' own, in place of the twins.
library(exams, quietly = TRUE)
options(exams_tex = "tools")  # the installed TeX, with no attempt to fetch packages
given <- commandArgs(trailingOnly = TRUE)
folder <- given[1]
count <- as.integer(given[3])
twins <- normalizePath(c("cache.Rmd", "overlap.Rmd"))
dir.create(folder)
if (given[2] == "moodle") {
  exams2moodle(if (is.na(given[4])) twins else given[4], n = count, dir = folder)
} else {
  # R/exams' default template, with the font encoding that Vietnamese needs.
  stock <- readLines(system.file("tex", "plain.tex", package = "exams"))
  vietnamese <- "\\usepackage[T5]{fontenc}\\usepackage{lmodern}"
  template <- tempfile(fileext = ".tex")
  writeLines(replace(stock, grep("fontenc", stock), vietnamese), template)
  exams2pdf(rep(twins, 6), n = count, dir = folder, template = template)
}
