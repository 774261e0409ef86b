"""One look at a whole illustration, to tell the drawings at its ends from the scenery."""

CAST = "cast.onnx"
SIDE, CELL = 288, 8  # pixels of the network's square, and of each place in its answer
BEYOND = 127  # the grey of what lies off the picture
