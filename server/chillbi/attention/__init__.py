"""What the desktop knows of the user: how long they have been idle, and Do Not Disturb."""
