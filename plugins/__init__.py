"""The built-in variants and computer players, each written as a stranger's would be."""
