"""Evaluate the LaTeX on a page, so that a false step fails the build. Start at `check`."""
