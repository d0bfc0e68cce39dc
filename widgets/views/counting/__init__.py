"""Exact counts: grids, trees, tables and diagrams, to read or to fill in."""
