"""One module for each exercise, named for its page, with a function `question(draw)`."""
