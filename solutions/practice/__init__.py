"""Practice for the reader: questions with fresh numbers, and coding tasks. NumPy only."""
