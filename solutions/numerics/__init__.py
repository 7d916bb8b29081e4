"""What every method shares: checking its input and keeping its digits."""
