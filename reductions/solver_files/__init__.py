"""The encodings as files for outside solvers, and those solvers' answers.

Variables are x1, x2, ... in the encoding's order. One more comes last, is forced to 1 and carries
the offset, which WCNF and OPB cannot state and on whose sign MPS readers differ.
"""
