"""The lessons. Their outline and their text are content; this package makes scenes of them."""
