"""Turn the banks that teachers own into question files.

A reader for each format gives the same record (`record`), and `writing` makes a file of it.
"""
