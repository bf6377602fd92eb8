"""The ways in: the `worked` command, Quarto's two hooks, and the Reference page."""
