"""The bootstrap."""

import numpy as np
import pytest

from lib import LessonError, Table, bootstrap, fit_line, grow_tree, working

RIDES = Table.of(Km=[1, 3, 5, 7], Zone=list("abab"), Fare=[6, 8, 14, 16])
LINE = fit_line(RIDES, x="Km", y="Fare")


def test_a_seed_draws_the_same_rows_everywhere():
    # Python's random.Random(0).random() begins .84 .76 .42 .26 .51 .40 .78 .30, in every version.
    assert bootstrap(LINE, draws=2, seed=0).rows == ((3, 3, 1, 1), (2, 1, 3, 1))
    assert bootstrap(LINE, draws=2, seed=1).rows[0] != (3, 3, 1, 1)


def test_each_model_is_the_fit_to_its_rows(houses, check_lines):
    result = bootstrap(fit_line(houses, x="Year", y="Price"), draws=200)
    x, y = np.array(houses["Year"]), np.array(houses["Price"])
    slopes = np.array([np.polyfit(x[[*rows]], y[[*rows]], 1)[0] for rows in result.rows])
    assert [float(line.slope) for line in result] == pytest.approx(slopes)
    assert float(result.standard_error()) == pytest.approx(slopes.std(ddof=1))
    assert list(map(float, result.interval())) == pytest.approx(np.sort(slopes)[[4, -5]])
    assert not check_lines(working(result)).problems


def test_a_resample_with_one_x_is_counted_and_drawn_again():
    result = bootstrap(LINE, draws=300)
    assert (len(result), {len(set(rows)) for rows in result.skipped}) == (300, {1})
    assert f"{len(result.skipped)} more resamples were drawn and skipped" in str(working(result))


def test_a_resample_that_lacks_a_level_is_skipped():
    line = fit_line({"Zone": list("aaabbbccc"), "Fare": range(9)}, x="Zone", y="Fare")
    result = bootstrap(line, draws=60)
    assert {len({row // 3 for row in rows}) for rows in result.rows} == {3}
    assert result.skipped


def test_any_model_can_be_resampled():
    result = bootstrap(grow_tree(RIDES, x="Km", y="Fare", max_depth=1), draws=5)
    assert max(tree.depth for tree in result) == 1
    with pytest.raises(LessonError, match="This model has no slopes"):
        result.interval()


def test_bad_requests_are_explained():
    with pytest.raises(LessonError, match="at most 10000"):
        bootstrap(LINE, draws=10**9)
    with pytest.raises(LessonError, match="draws must be"):
        bootstrap(LINE, draws=0)
    with pytest.raises(LessonError, match="most resamples"):
        bootstrap(fit_line({"Zone": list("aabcdefg"), "y": range(8)}, x="Zone", y="y"))


def test_slopes_whose_mean_is_a_vast_fraction_are_still_worked(check_lines):
    x, y = np.random.default_rng(0).normal(size=(2, 30))
    result = bootstrap(fit_line({"x": x, "y": y}, x="x", y="y"), draws=130)
    assert result.slopes["x"].denominator > 10**4300
    assert not check_lines(working(result)).problems
