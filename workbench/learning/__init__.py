"""Learning from samples, and the paper's experiments."""

__all__: list[str] = []
