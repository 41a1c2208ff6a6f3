"""The paper's Algorithms 1 and 2, on a whole population or on a sample of it."""
