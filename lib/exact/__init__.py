"""Exact numbers and columns, and how they round."""
