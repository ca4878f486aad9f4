"""Results and labels, and the files that hold them."""
