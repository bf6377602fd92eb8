"""The lesson on correlation, against numpy."""

import numpy as np
import pytest

KM, FARE = np.array([1, 3, 5, 7]), np.array([6, 8, 14, 16])


@pytest.fixture(scope="module")
def lesson(run_lesson):
    return run_lesson("correlation")


def numpy_r(line):
    return np.corrcoef(np.array(line.feature), np.array(line.table[line.y]))[0, 1]


def test_the_rides_lead_from_r_to_the_slope_and_the_score(lesson):
    r = np.corrcoef(KM, FARE)[0, 1]
    assert float(lesson.r) == pytest.approx(0.97619, abs=5e-6)
    assert lesson.shows("r", r)
    assert lesson.shows("s_x", KM.std(ddof=1))
    assert lesson.shows("s_y", FARE.std(ddof=1))
    assert lesson.shows("b", np.polyfit(KM, FARE, 1)[0])
    assert lesson.shows("r^2", r**2)
    assert lesson.shows("R^2", r**2)


def test_each_cloud_has_the_correlation_on_its_label(lesson):
    assert len(lesson.clouds) == 21
    for label, line in lesson.clouds.items():
        assert numpy_r(line) == pytest.approx(label, abs=1e-4)


def test_units_leave_r_alone(lesson):
    for line in lesson.versions.values():
        assert float(line.correlation) == pytest.approx(np.corrcoef(KM, FARE)[0, 1])


def test_the_balls_correlation_falls_to_zero(lesson):
    shown = [float(stop.readouts["r"]) for stop in lesson.stops.values()]
    assert shown == pytest.approx([numpy_r(line) for line in lesson.watched.values()])
    assert shown == sorted(shown, reverse=True)
    assert shown[-1] == 0


def test_tall_fathers_have_less_tall_sons_and_the_other_way_round(lesson):
    father, son = (np.array(lesson.sons[name]) for name in ("Father", "Son"))
    for label, picked, other in ("father", father, son), ("son", son, father):
        tall = picked >= 71
        assert 0 < other[tall].mean() - other.mean() < (picked[tall].mean() - picked.mean()) / 2
        row = f"| Tall {label} | {father[tall].mean():.1f} | {son[tall].mean():.1f} |"
        assert row in "".join(lesson.outputs)


def test_the_penguins_and_the_cars_agree_with_numpy(lesson):
    for line in lesson.birds, lesson.thirst, lesson.galton:
        assert float(line.correlation) == pytest.approx(numpy_r(line))
