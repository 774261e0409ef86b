"""The kinds of maze behind one interface, with what can be done with them."""
