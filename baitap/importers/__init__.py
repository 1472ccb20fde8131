"""A module or folder for each source format."""
