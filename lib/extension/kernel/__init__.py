"""Jupyter's kernel, with a record of what a page's cells did and short messages about mistakes."""
