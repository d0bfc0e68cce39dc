"""A package, so that pytest keeps one browser for this folder's tests and closes it after the last."""
