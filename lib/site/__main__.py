"""`python -m lib.site` is the `worked` command."""

from lib.site.cli import main

if __name__ == "__main__":
    main()
