"""The reference page, made from lib's docstrings, and the links to it from a lesson's code."""

from lib.site.reference.links import link_code

__all__ = ["link_code"]
