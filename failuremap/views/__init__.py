"""Pure HTML functions, and thin widgets over them. Only this package knows ipywidgets."""
