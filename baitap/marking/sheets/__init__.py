"""From scans and photos of answer sheets to what is marked on them."""
