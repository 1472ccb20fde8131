"""Generators of the multiple-choice questions, one module for each chapter."""
