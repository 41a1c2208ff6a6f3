"""Costs as minima of separable pieces (Hardt et al. 2016, Section 3)."""
