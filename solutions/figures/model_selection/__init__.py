"""Figures for the model selection chapter, one module an exercise."""
