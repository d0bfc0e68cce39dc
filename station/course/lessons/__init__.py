"""What the built-in notebooks import: each lesson's `plan_for`, with its predictions, its practice and their sums."""
