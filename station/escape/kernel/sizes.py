"""How large the kernel's tables are, and the bits that they share. This needs no Numba."""

from station.escape.variant import MOST_COLOURS
from station.escape.vocabulary import FIVE, MOST_CARDS, MOST_CHAMBERS, MOST_KINDS

CHAMBERS = MOST_CHAMBERS
KIND_SETS = 2 ** (len(FIVE) + MOST_KINDS)
COLOURS = len(FIVE) + MOST_KINDS + MOST_COLOURS
CARDS = MOST_CARDS + 1  # With ignition.
FULLEST = 30  # The largest capacity.
BURNS, STIRS = 6, 7  # Bits of `variant.effects`. Those below are the seats that must flee.
