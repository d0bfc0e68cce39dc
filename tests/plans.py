"""The built-in lessons' plans, as their notebooks make them."""

from station.course.catalogue import Catalogue
from station.pages import LESSONS

__all__ = ["LESSONS", "plan"]

plan = Catalogue().plan
