"""Build machinery: parse a page, run it, render it. Knows no machine learning."""
