"""The files that a header can bring."""
