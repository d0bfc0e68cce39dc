"""What every game shares: states, `Game`, variants and their options, the generator, bots and house rules."""
