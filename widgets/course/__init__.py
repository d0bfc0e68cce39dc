"""The course on a page: the frame of a lesson, its experiments, and the teacher's page."""
