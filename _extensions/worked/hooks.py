"""Quarto runs this before and after each render, to check and finish the pages."""

import sys

try:
    from lib.site.hooks import main

    main(sys.argv[1])
except ModuleNotFoundError as missing:
    sys.exit(
        f"This Python has no {missing.name}. Activate the environment that has regression-worked, "
        "or in a clone run: python run.py build"
    )
