"""What is the game? Populations, costs, reach, best responses, files and importers."""
