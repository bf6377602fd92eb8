"""Coding exercises: one file each, from which the page, the check and the notebook are made."""

from lib.showing.exercises.lab import Exercise, exercise

__all__ = ["Exercise", "exercise"]
