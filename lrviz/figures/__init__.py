"""Panels: each is a Plotly figure (axes, hover, zoom) and the marks that the player draws on it."""
