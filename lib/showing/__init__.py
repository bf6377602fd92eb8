"""Results as a reader meets them: working, tables, figures, questions, exercises and words."""
