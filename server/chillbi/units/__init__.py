"""The unit converter: exact sizes, and names and numbers as people type them."""
