"""Everything that appears around the pet, one panel to a file."""
