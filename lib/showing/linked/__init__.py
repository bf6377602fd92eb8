"""Tables in which each number opens its working, and each operand there opens its own."""

from lib.showing.linked.calls import anova, regression_table

__all__ = ["anova", "regression_table"]
