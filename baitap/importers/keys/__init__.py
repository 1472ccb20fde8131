"""Keys as sources write them: one by one, in lists, and in tables."""
