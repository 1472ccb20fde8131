"""Check a course and write its formats."""
