"""A chapter as a notebook that runs alone."""
