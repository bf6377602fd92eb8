"""What only a course has: its releases, downloads, slides, worksheets and quizzes."""
