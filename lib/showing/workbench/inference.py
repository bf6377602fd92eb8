"""What two methods add to a line: its regression table, and the intervals for a new row."""

from collections.abc import Iterator

from lib.exact.formula import Topic
from lib.exact.number import Number
from lib.showing.linked import regression_table
from lib.showing.tables import Grid
from lib.showing.workbench import new_row
from lib.showing.workbench.request import Request
from lib.showing.workbench.worked import Step, Worked, baselines, stated, under
from lib.stats import Line, Regression
from lib.text import listed


def with_table(worked: Worked, line: Line | Regression) -> Worked:
    """The line's working, and then that of its tests."""
    results, steps = [*worked.results], [*worked.steps]
    if line.has_standard_errors and line.sse:
        for name in line.slopes:
            t, (low, high) = line.t_values[name], (interval := line.interval(name))
            tests = t, line.p_values[name]
            results += under(Topic(("The test of the slope of", name)), *tests)
            steps.append(Step(("The test statistic for", name), t))
            if len(line.slopes) == 1:
                results.append(interval)
                steps += Step("The interval's low end", low), Step("Its high end", high)
        results += line.adjusted_r_squared, line.f, line.f_p_value
        steps += Step("Adjusted R squared", line.adjusted_r_squared), Step("The F ratio", line.f)
    return worked._replace(
        title=("The regression table for", line.y, "on", listed(line.features)),
        answer=[*baselines(line.table, line.features), regression_table(line)],
        results=results,
        steps=steps,
    )


def with_intervals(worked: Worked, line: Line | Regression, request: Request) -> Worked:
    """The line's working, and then the way to both intervals at the student's row."""
    row = new_row.values(request, line.table)
    place = listed((name, "=", value) for name, value in row.items())
    worked = worked._replace(title=("The prediction interval for", line.y, "at", place))
    if not line.has_standard_errors:
        none = "An interval needs more rows: the line uses up all of these."
        return worked._replace(answer=[("The line predicts", stated(line.at(row)), ".", none)])
    one, mean = line.prediction_interval(row), line.mean_interval(row)
    ends: dict[object, list[object]] = {
        "95% interval for": ["One new row", "The mean of all such rows"],
        "Low": [one.low, mean.low],
        "High": [one.high, mean.high],
    }
    # The working of a line ends in its standard errors, of which only s² is needed here.
    fit = [step._replace(final=False) for step in worked.steps]
    fit = fit[: 1 + next(i for i, step in enumerate(fit) if step.value is line.residual_variance)]
    return worked._replace(
        answer=[
            ("The line predicts", stated(one.prediction), "."),
            Grid.of(ends),
            *baselines(line.table, line.features),
            *_extrapolation(line, row),
        ],
        results=[*worked.results, one, mean.standard_error, mean.margin, mean.low, mean.high],
        steps=[
            *fit,
            Step("The prediction", one.prediction),
            Step("The new row's leverage", one.leverage),
            Step("The standard error for one row", one.standard_error),
            Step("The prediction interval's low end", one.low, final=True),
            Step("Its high end", one.high, final=True),
        ],
    )


def _extrapolation(line: Line | Regression, row: dict[str, object]) -> Iterator[object]:
    for name in line.features:
        if isinstance(value := row[name], Number):
            low, high = line.table[name].min(), line.table[name].max()
            if not low <= value <= high:
                yield (
                    *("The rows have", name, "from", low, "to", high, "."),
                    "Beyond those, nothing shows that the line still holds.",
                )
