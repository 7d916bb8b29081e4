"""Running a page's code: in isolation, under a time limit, and only when it changed."""
