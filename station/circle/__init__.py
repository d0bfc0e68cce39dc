"""Inner Circle: stacked hexagonal boards."""

__all__: list[str] = []
