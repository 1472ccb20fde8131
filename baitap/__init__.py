"""Question banks with computed, checked solutions."""
