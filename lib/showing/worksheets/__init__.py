"""Worksheets in which every student has different data: the questions, the key and the answers."""

from lib.showing.worksheets.sheets import MAX_VARIANTS, Variant, variants

__all__ = ["MAX_VARIANTS", "Variant", "variants"]
