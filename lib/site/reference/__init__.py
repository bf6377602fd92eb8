"""The Reference page, made from lib's docstrings."""
