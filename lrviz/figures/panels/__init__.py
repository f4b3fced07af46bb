"""Every panel. `figures.views` lists them by name."""
