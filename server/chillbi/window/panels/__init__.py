"""One module or package for each panel. `find_panels` discovers them, and none imports another."""
