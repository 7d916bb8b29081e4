"""Figures for the neural networks chapter, one module an exercise."""
