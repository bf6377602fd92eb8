"""`worked preview`: a copy of the course, rendered page by page as it is saved."""
