"""Figures for the classification chapter, one module an exercise."""
