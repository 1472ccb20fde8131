"""The text of the built-in course."""
