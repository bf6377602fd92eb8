"""Turn the pages that Quarto wrote into the pages that readers get."""
