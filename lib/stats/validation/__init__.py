"""Fitting a model to some rows, to see how it does on others or how much it changes."""
