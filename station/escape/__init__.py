"""Station Escape: candies in bowls."""

from station.escape.bag import burning, collapsed
from station.escape.exact import lifetime, starting_contents

__all__ = ["burning", "collapsed", "lifetime", "starting_contents"]
