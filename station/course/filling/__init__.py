"""Counting that the student does: the gaps in a grid, a tree or a table, their keys, and the slips that they invite."""
