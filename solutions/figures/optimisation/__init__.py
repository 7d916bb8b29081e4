"""Figures for the optimisation chapter, one module an exercise."""
