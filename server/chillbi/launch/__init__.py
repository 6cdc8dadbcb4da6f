"""Starting, finding and replacing the hub and the window."""
