"""Structure in data that has no labels."""
