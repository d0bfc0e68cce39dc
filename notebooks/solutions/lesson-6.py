"""Solutions to the Python exercises of lesson 6, Our own candy."""

from fractions import Fraction
from itertools import product


def expected_counts(label, size):
    return {colour: Fraction(percent, 100) * size for colour, percent in label.items()}


def gap_from_label(counts, label):
    expected = expected_counts(label, sum(counts.values()))
    return sum(abs(counts[colour] - expected[colour]) for colour in label)


def chance_as_far(counts):
    size = sum(counts.values())
    expected = Fraction(size, len(counts))
    ours = sum(abs(count - expected) for count in counts.values())
    gaps = [sum(abs(order.count(colour) - expected) for colour in counts) for order in product(counts, repeat=size)]
    return Fraction(sum(gap >= ours for gap in gaps), len(gaps))
