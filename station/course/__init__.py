"""The course: questions, marking, class counts and worksheets."""
