"""How each figure to move is made. `lib.widgets` lists the ones that a lesson can use."""
