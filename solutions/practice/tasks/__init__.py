"""Coding tasks, one a file. Each defines `TASK`, and a page names it by its file."""
