"""Proofs of OPT: recording them during a search, writing them, and checking them."""
