"""The frame around every lesson: its steps, its questions and the student's work."""
