"""What the commands share: argument parsing and safe printing."""
