"""Simulation and statistics. This package knows the games by the protocol only."""
