"""Practice questions as a learning platform imports them: Moodle XML, or QTI for Canvas.

We write the XML, as neither text2qti nor moocloze gives feedback on a particular wrong number.
"""
