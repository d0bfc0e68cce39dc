"""Station Escape: candies in bowls."""

__all__: list[str] = []
