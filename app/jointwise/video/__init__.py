"""Files and cameras in, timed frames out."""
