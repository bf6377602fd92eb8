"""Finish a rendered page, and turn it into its downloads."""
