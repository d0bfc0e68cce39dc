"""What a question of Ask shows: its trials in piles, and its working."""
