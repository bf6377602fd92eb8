"""What the Quarto extension's hooks do, in any website: watch, finish and check its pages."""
