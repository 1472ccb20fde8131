"""A local page that shows questions as they are edited."""
