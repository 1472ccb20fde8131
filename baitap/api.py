"""Build, check, print and mark, without the command line."""
