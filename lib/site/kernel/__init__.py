"""IPython as a course runs it: short messages about mistakes, and a quicker start."""
