"""Slides: the outline of a lesson's deck, and an instructor's own `format: revealjs` page."""
