"""Drawing panels with Pillow. Tk's own text is boxes for Korean wherever it lacks Xft."""
