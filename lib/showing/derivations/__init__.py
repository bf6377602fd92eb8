"""Turn a result into its derivation."""

from lib.showing.derivations.dispatch import decomposition, working

__all__ = ["decomposition", "working"]
