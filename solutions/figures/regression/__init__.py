"""Figures for the regression chapter, one module an exercise."""
