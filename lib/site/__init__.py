"""The top floor: the `worked` command, its tools, and what happens around a render."""
