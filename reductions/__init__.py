"""What else is it the same as? The game as a cover problem, a kernel, a MIP and MaxSAT."""
