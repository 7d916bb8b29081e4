"""Figures: matplotlib draws what the mathematics computed."""
