"""Installing Chillbi for one user, as `install.sh` does, and taking all of that back."""
