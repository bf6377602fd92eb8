"""Turn a result into its derivation."""

from lib.derivations.dispatch import decomposition, working

__all__ = ["decomposition", "working"]
