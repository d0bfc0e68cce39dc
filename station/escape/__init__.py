"""Station Escape: candies in bowls."""

from station.escape.exact import lifetime, starting_contents

__all__ = ["lifetime", "starting_contents"]
