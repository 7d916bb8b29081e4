"""Turning maths, code and results into HTML."""
