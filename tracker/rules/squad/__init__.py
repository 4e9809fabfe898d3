"""Squad: hidden orders on a board of squares, resolved all at once."""
