"""How an exact answer is reached, set out as a textbook would."""
