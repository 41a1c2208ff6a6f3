"""Benchmark sets, sweeps over them, and their reports."""

__all__: list[str] = []
