"""Probabilistic classifiers and the decisions made from them."""
