"""The exact search on a cover problem. Start reading at ``search``."""
