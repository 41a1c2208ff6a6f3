"""From users' own files to instances."""
