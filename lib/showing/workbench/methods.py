"""For each method: the answer, its working, its figure, and the steps that a student can check."""

from collections.abc import Callable, Iterator

from lib.data import Table
from lib.data.levels import levels_of
from lib.exact.formula import Topic
from lib.exact.functions import named, total
from lib.exact.number import Number
from lib.exact.rounding import MINUS
from lib.showing.tables import Grid, show
from lib.showing.workbench import choices, pictures, shortcuts
from lib.showing.workbench.inference import with_intervals, with_table
from lib.showing.workbench.logistic import logistic
from lib.showing.workbench.request import Request
from lib.showing.workbench.worked import Step, Worked, baselines, stated, symbol, under
from lib.stats import (
    Line,
    Model,
    Node,
    Ranking,
    Regression,
    Split,
    constant,
    fit_line,
    grow_tree,
    rank_splits,
    score,
    split,
)
from lib.stats.regression import MAX_EQUATIONS
from lib.stats.scores import TOT
from lib.text import counted, listed


def work(request: Request, table: Table) -> Worked:
    """The request's method, on a table of just the columns that it chose."""
    return _METHODS[request.method](request, table)


def _mean(request: Request, table: Table) -> Worked:
    root = constant(table, y=request.y).root
    return Worked(
        ("The mean and SSE of", root.y),
        [("The mean is", stated(root.mean), ", and it leaves", stated(root.sse), ".")],
        pictures.by_node([root]),
        show(table),
        [root],
        [
            Step("The sum", root.total),
            Step("The mean", root.mean, final=True),
            Step("The SSE", root.sse, final=True),
        ],
    )


def _given_split(request: Request, table: Table) -> Worked:
    [x] = request.x
    if text := levels_of(table, x):
        at: object = request.at if request.at in text.levels else text.levels[0]
    else:
        at = choices.threshold(request.at, table[x])
    made = split(table, x=x, y=request.y, at=at)
    return _one_split(made, (made.y, ", split at", made.rule))


def _best_split(request: Request, table: Table) -> Worked:
    ranking = rank_splits(table, x=request.x, y=request.y)
    best, tied = ranking.best, len(ranking.ties) > 1
    worked = _one_split(best, ("The best split for", best.y, "on", listed(ranking.features)))
    verdict: tuple[object, ...] = "Of", counted(len(ranking), "split"), ", the best is", best.rule
    if tied:
        verdict += ", which ties with", counted(len(ranking.ties) - 1, "other")
    return worked._replace(
        answer=[(*verdict, "."), *worked.answer],
        results=[("Try each split, and rank them by their SSE.",), ranking, *worked.results],
        steps=list(_split_steps(best, chosen=not tied)),
    )


def _one_split(made: Split, title: object) -> Worked:
    left, right, root = made.left, made.right, made.parent
    means = "The left node predicts", stated(left.mean), ", and the right", stated(right.mean)
    errors = "The split leaves", stated(made.sse), ", against", stated(root.sse), "without it."
    return Worked(
        title,
        [(*means, ".", *errors)],
        pictures.by_feature([left, right]),
        show(made.table, by=made),
        [made, root, made.gain],
        list(_split_steps(made, chosen=False)),
    )


def _split_steps(made: Split, chosen: bool) -> Iterator[Step]:
    """Where the rule isn't the student's to find, the steps say which one is meant."""
    asks = chosen and isinstance(made.at, Number)
    if asks:
        yield Step(
            "The threshold, midway between two values", Number.of(made.at), final=True, in_full=True
        )
    for node, side in ((made.left, "Left"), (made.right, "Right")):
        which = "above the threshold" if node is made.left else "the other rows"
        yield from _node_steps(node, (f"{side} node,", which if asks else node.condition))
    yield Step("The SSE of the split", made.sse, final=True)


def _node_steps(node: Node, name: object) -> tuple[Step, Step]:
    return Step((name, ": the mean"), node.mean), Step((name, ": the SSE"), node.sse)


def _tree(request: Request, table: Table) -> Worked:
    tree = grow_tree(table, x=request.x, y=request.y, max_depth=request.depth)
    leaves, splits = tree.leaves, tree.splits
    size = f"The tree has {counted(len(leaves), 'leaf', 'leaves')}."
    outcome: dict[object, list[object]] = {
        "Leaf": [f"[{leaf.path or 'Root'}]{{.tone-{leaf.colour}}}" for leaf in leaves],
        "Rule": [listed(leaf.conditions) or "Every row" for leaf in leaves],
        "Rows": [leaf.n for leaf in leaves],
        "Predicts": [leaf.mean for leaf in leaves],
    }
    growth: dict[object, list[object]] = {
        "Node": [made.parent.path or "Root" for made in splits],
        "Best rule": [made.rule for made in splits],
        "SSE before": [made.parent.sse for made in splits],
        "SSE after": [made.sse for made in splits],
    }
    how = "Split each node by the rule that leaves the lowest SSE. Rows that meet it go left (L)."
    grown: list[object] = [(how,), Grid.of(growth)] if splits else [("No split lowers the SSE.",)]
    for made in splits if request.rivals else ():
        ranking = Ranking(made.parent, tree.shape.axes)
        grown += [("The splits of", *_place(made.parent), ", from the lowest SSE."), ranking]
    steps = [
        Step(
            ("The threshold that splits", *_node_name(made.parent), "on", made.x),
            Number.of(made.at),
            in_full=True,
        )
        for made in splits
        if isinstance(made.at, Number) and not made.ties
    ]
    for leaf in leaves:
        steps += _node_steps(leaf, (f"Leaf {leaf.path}".strip(), *_rules(leaf)))
    by_leaf = total([leaf.sse for leaf in leaves])
    steps.append(Step("The SSE of the tree", tree.sse, final=True, shortcuts=(by_leaf,)))
    return Worked(
        ("A tree for", tree.y, "on", listed(tree.features), f", to depth {request.depth}"),
        [(size, *_fit(tree)), Grid.of(outcome)],
        pictures.by_feature(leaves),
        show(table, by=tree),
        [*grown, *leaves, tree.sse, *_r_squared(tree, tree.root.mean)],
        [*steps, *_r_squared_steps(tree)],
        "Rows above a threshold go left (L), and the rest go right (R). "
        "So LR is left and then right.",
    )


def _place(node: Node) -> tuple[object, ...]:
    return (f"node {node.path}, where", listed(node.conditions)) if node.parent else ("the root",)


def _node_name(node: Node) -> tuple[object, ...]:
    if not node.parent:
        return ("the root",)
    rules = _rules(node)
    return (f"node {node.path}", *rules, ",") if rules else (f"node {node.path}",)


def _rules(node: Node) -> tuple[object, ...]:
    """A student may have broken a tie another way, or sent another level left."""
    given: list[object] = []
    while node.parent and (made := node.parent.split):
        if made.ties or not isinstance(made.at, Number):
            given.insert(0, node.condition)
        node = node.parent
    return (",", listed(given)) if given else ()


def _line(request: Request, table: Table) -> Worked:
    line = fit_line(table, x=request.x, y=request.y)
    worked = _of_line(request, table, line)
    if request.method == "interval":
        return with_intervals(worked, line, request)
    return with_table(worked, line) if request.method == "table" else worked


def _of_line(request: Request, table: Table, line: Line | Regression) -> Worked:
    terms: dict[object, list[object]] = {
        "Term": [
            "Intercept, $a$",
            *((name, f", ${symbol(b)}$") for name, b in line.slopes.items()),
        ],
        "Estimate": [line.intercept, *line.slopes.values()],
    }
    # Term by term, the SSE brings its own predictions. A column table only lists them.
    errors = [line.predict(table), line.sse] if request.table else [line.sse]
    mean = [line.node.mean] * (not _has_centred_sums(line))
    results = [
        *_unshown_sums(line),
        line,
        *under(Topic("The residuals", "residual"), *errors),
        *_r_squared(line, *mean),
    ]
    # Some formulas take the SSE from the total sum of squares, so a slip in that comes first.
    scored = _r_squared_steps(line)
    steps = [
        *_sums(line),
        *scored[:1],
        *(Step(("The slope of", name), slope, True) for name, slope in line.slopes.items()),
        Step("The intercept", line.intercept, final=True),
        Step("The SSE", line.sse),
        *scored[1:],
    ]
    remark = ""
    if line.has_standard_errors:
        by_slope = line.standard_errors
        terms["Standard error"] = [line.intercept_standard_error, *by_slope.values()]
        results += _standard_errors(line)
        steps.append(Step("The residual variance", line.residual_variance))
        steps += (Step(("The standard error for", name), se) for name, se in by_slope.items())
        steps.append(Step("The standard error for the intercept", line.intercept_standard_error))
    else:
        remark = "Standard errors need more rows: the line uses up all of these."
    others = shortcuts.of_line(line, line.node.sse, scored[1].value if scored else None)
    steps = [
        step._replace(shortcuts=tuple(way for value, way in others if value is step.value))
        for step in steps
    ]
    return Worked(
        ("The best-fit line for", line.y, "on", listed(line.features)),
        [
            _equation(line),
            Grid(tuple(terms), tuple(map(tuple, terms.values())), remark),
            *baselines(table, line.features),
            _fit(line),
        ],
        pictures.line(line) if isinstance(line, Line) else pictures.scored(line.score(), line.y),
        show(table),
        results,
        steps,
    )


def _equation(line: Line | Regression) -> tuple[object, ...]:
    slopes = list(line.slopes.values())
    is_rounded = any(value.is_rounded for value in (line.intercept, *slopes))
    tex = rf"\hat y {'≈' if is_rounded else '='} {line.intercept.text}"
    for slope in slopes:
        x = symbol(slope).replace("b", "x")
        tex += rf" {'-' if slope < 0 else '+'} {slope.text.removeprefix(MINUS)}\,{x}"
    return "The line is", f"${tex}$", "."


def _sums(line: Line | Regression) -> Iterator[Step]:
    if isinstance(line, Line):
        yield Step(("The mean of", line.x), line.x_mean)
        yield Step(("The mean of", line.y), line.y_mean)
        yield Step("The sum of the products", line.sxy)
        yield Step("The sum of the squares", line.sxx)
    elif _is_by_level(line):
        yield from (Step(("The mean for", m.label and m.label.about), m) for m in line.means)
    elif _has_centred_sums(line):
        for name, mean in zip((*line.slopes, line.y), line.means, strict=True):
            yield Step(("The mean of", name), mean)
        yield from (Step("The centred sum", value) for value in line.sums.values())
        if len(line.slopes) == 2:
            yield Step("The divisor", line.determinant)


def _is_by_level(line: Regression) -> bool:
    return len(line.features) == 1


def _has_centred_sums(line: Line | Regression) -> bool:
    """Whether the working comes by way of the means of every column."""
    return isinstance(line, Line) or not (_is_by_level(line) or len(line.slopes) > MAX_EQUATIONS)


def _unshown_sums(line: Line | Regression) -> list[object]:
    """A lesson works these only for two slopes."""
    if isinstance(line, Regression) and _has_centred_sums(line) and len(line.slopes) > 2:
        return [*line.means, *line.sums.values()]
    return []


def _standard_errors(line: Line | Regression) -> list[object]:
    values = line.residual_variance, *line.standard_errors.values(), line.intercept_standard_error
    errors = under(Topic("The standard errors"), *values)
    if isinstance(line, Line):
        return errors
    unshown: list[object] = []
    if _is_by_level(line) and len(line.slopes) <= 2:
        unshown += [*line.centred.first_steps, *([line.determinant] if line.p == 2 else [])]
    if line.p == 1:
        return [*unshown, *errors]
    shares = under(Topic("The standard errors"), *(x.r_squared for x in line.auxiliary.values()))
    given = "Each $R_j^2$ is that of one $x$ on the others. A row of zeros has the leverage $h_0$."
    return [*unshown, *shares, *errors, (given,)]


def _score(request: Request, table: Table) -> Worked:
    real = table[request.y]
    if request.predicted:
        predicted = table[request.predicted]
    else:
        predicted = choices.guesses(request.guesses, real)
        table = table.with_column(f"Predicted {real.name}", predicted)
    sums = score(real, predicted)
    steps = [
        Step(("The mean of", real.name), sums.mean),
        Step("The total sum of squares", sums.ss_tot),
        Step("The residual sum of squares", sums.ss_res, final=not sums.has_r_squared),
    ]
    verdict: object = "and R² is undefined, as the real values do not vary"
    if sums.has_r_squared:
        steps.append(Step("R squared", sums.r_squared, final=True))
        verdict = "against", stated(sums.ss_tot), "for the mean, so", stated(sums.r_squared)
    return Worked(
        ("R² of the predictions of", real.name),
        [("The predictions leave", stated(sums.ss_res), ",", verdict, ".")],
        pictures.scored(sums, real.name),
        show(table),
        [sums],
        steps,
    )


def _fit(model: Model) -> tuple[object, ...]:
    share = ("so", stated(model.r_squared)) if model.has_r_squared else "and R² is undefined"
    return "It leaves", stated(model.sse), ",", share, "."


def _r_squared(model: Model, *first: Number) -> list[object]:
    if not model.has_r_squared:
        return [("R² is undefined, as the real values do not vary.",)]
    values = *first, _total_squares(model), model.r_squared
    return under(Topic("R², in which the residual sum is the SSE", "total"), *values)


def _r_squared_steps(model: Model) -> list[Step]:
    if not model.has_r_squared:
        return []
    squares = Step("The total sum of squares", _total_squares(model))
    return [squares, Step("R squared", model.r_squared)]


def _total_squares(model: Model) -> Number:
    return named(TOT, model.node.sse, "Subtract the mean from each real value. Square, then add.")


_METHODS: dict[str, Callable[[Request, Table], Worked]] = {
    "mean": _mean,
    "split": _given_split,
    "best": _best_split,
    "tree": _tree,
    "line": _line,
    "table": _line,
    "interval": _line,
    "logistic": logistic,
    "score": _score,
}
