"""The local pages, on one server."""
