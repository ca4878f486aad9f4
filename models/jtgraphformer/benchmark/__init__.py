"""The data sets of the paper, and training and scoring on them."""
