"""Formulas as small trees: read, evaluated, compared and written without sympy."""
