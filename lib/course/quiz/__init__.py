"""Practice questions as a learning platform imports them: Moodle XML, or QTI for Canvas."""
