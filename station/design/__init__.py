"""Designing a variant: unfinished drafts, links that carry one, and what differs between two."""
