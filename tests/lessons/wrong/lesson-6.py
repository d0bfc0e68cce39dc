"""Answers that a student might well give."""

from fractions import Fraction
from itertools import product


def expected_counts(label, size):
    return {colour: size / len(label) for colour in label}


def gap_from_label(counts, label):
    return sum(counts[colour] - Fraction(label[colour], 100) * sum(counts.values()) for colour in label)


def chance_as_far(counts):
    """It leaves out the ties."""
    size = sum(counts.values())
    ours = sum(abs(count - size / len(counts)) for count in counts.values())
    gaps = [sum(abs(order.count(c) - size / len(counts)) for c in counts) for order in product(counts, repeat=size)]
    return Fraction(sum(gap > ours for gap in gaps), len(gaps))
