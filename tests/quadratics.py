"""Quadratics whose eigenvalues and minimum are known by construction."""

import numpy as np


def quadratic(eigenvalues, seed=0):
    """H, b and the minimum of ½wᵀHw − bᵀw."""
    rng = np.random.default_rng(seed)
    Q = np.linalg.qr(rng.normal(size=(len(eigenvalues),) * 2)).Q
    H = Q * eigenvalues @ Q.T
    minimum = rng.normal(size=len(H))
    return H, H @ minimum, minimum
