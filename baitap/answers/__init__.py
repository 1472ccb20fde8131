"""A module for each kind of answer."""
