"""Methods that improve on plain gradient descent."""
