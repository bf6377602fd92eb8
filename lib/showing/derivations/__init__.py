"""Turn a result into its derivation."""

from lib.showing.derivations.dispatch import decomposition, plain_step, working

__all__ = ["decomposition", "plain_step", "working"]
