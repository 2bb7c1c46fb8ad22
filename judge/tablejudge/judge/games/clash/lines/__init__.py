"""Reading each line and carrying it out."""
