"""The gradebook as HTML, for the teacher's page and the live class alike."""
