"""Benchmark sets: the recipe, the folder that is built from it, and its check."""
