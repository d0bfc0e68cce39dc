"""A mission is a short game that a lesson's idea wins. Its levels are data, and the exact chance judges them."""

from station.course.missions.choices import BagDraw, Scoop
from station.course.missions.levels import Choose, FillBag, Level, Mission, ShareOut, TuneCard, Zone

__all__ = ["BagDraw", "Choose", "FillBag", "Level", "Mission", "Scoop", "ShareOut", "TuneCard", "Zone"]
