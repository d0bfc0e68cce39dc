"""Designing a variant: unfinished drafts, links that carry one, what differs between them, and tuning one to goals."""
