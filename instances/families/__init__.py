"""Random instances whose bytes never change: integers only, from a stream that is promised to last.

A released family is frozen, with its defaults. To draw otherwise, add a choice or a family.
"""
