"""Figures for the unsupervised chapter, one module an exercise."""
