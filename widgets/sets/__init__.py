"""Problem sets: the builder, and the way into it from Ask."""
