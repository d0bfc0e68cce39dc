"""Station Escape: candies in bowls."""

from station.escape.bag import burning, burning_in, collapsed, collapsed_in
from station.escape.exact import starting_contents
from station.escape.lifetimes import lifetime

__all__ = ["burning", "burning_in", "collapsed", "collapsed_in", "lifetime", "starting_contents"]
