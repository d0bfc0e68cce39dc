"""Probability with no game in it: bags, distributions, draws, events and intervals."""

from station.chance.items import Bag

__all__ = ["Bag"]
