"""A variant in a language."""
