"""The mathematics of the built-in course."""
