"""The judge's desk: declaring, rewinding, explaining and exporting one match."""
