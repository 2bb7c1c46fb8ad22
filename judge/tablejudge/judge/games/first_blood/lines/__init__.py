"""Reading each line, judging it and carrying it out."""
