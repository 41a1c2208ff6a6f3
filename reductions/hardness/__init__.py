"""Hard problems as games: 3SAT (Theorem 4.1), set cover and its relatives."""
