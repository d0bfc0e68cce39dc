"""The puzzle lives with its game."""

from station.circle.pawn_puzzle import PawnPuzzle as PawnPuzzle
