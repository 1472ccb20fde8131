"""Times whole commands. Run by `nox -s bench`."""
