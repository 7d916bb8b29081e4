"""What the site hosts beside its pages: notebooks, the wheel, and Python for the browser."""
