"""The code that draws the built-in cast. Geometry is in a 100 x 100 box, lit from the top left."""
