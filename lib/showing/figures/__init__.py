"""How each still figure is drawn. `lib.figures` lists the ones that a lesson can use."""
