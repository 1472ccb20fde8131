"""Workers, staged output and the table of formats."""
