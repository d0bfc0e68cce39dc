"""Station Escape: candies in bowls."""

from station.escape.bag import burning, collapsed
from station.escape.exact import starting_contents
from station.escape.lifetimes import lifetime

__all__ = ["burning", "collapsed", "lifetime", "starting_contents"]
