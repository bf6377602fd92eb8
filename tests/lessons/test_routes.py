"""Each route needs no lesson outside it, and its plan in the guide teaches just its lessons."""

import re

import lxml.html
import pytest
import yaml

from lib.extension.finishing.order import follow_order
from lib.extension.source.contents import routes_of
from lib.extension.tools import bundle

ROOT = bundle.root()
SIDEBAR = yaml.safe_load((ROOT / "_quarto.yml").read_bytes())["website"]["sidebar"]
ORDER = [name for part in SIDEBAR["contents"] for name in part["contents"]]
ROUTES = re.findall(r'route="(.*?)"', (ROOT / "index.qmd").read_text("utf-8"))
every_route = pytest.mark.parametrize("route", ROUTES)


def on(route):
    return [name for name in ORDER if route in routes_of(ROOT, name)]


def leans_on(name, text):
    """The earlier lessons that a lesson links to, apart from its asides."""
    text = re.sub(r"(?ms)^(:::+) \{\.aside-note.*?^\1$", "", text)
    linked = {f"lessons/{each}" for each in re.findall(r"\]\(([\w-]+\.qmd)", text)}
    return linked.intersection(ORDER[: ORDER.index(name)])


def test_every_lesson_is_on_a_route_that_the_home_page_offers():
    assert len(ROUTES) == 3
    for name in ORDER:
        assert set() < set(routes_of(ROOT, name)) <= set(ROUTES), name


@every_route
def test_a_route_needs_no_lesson_outside_it(route):
    lessons = on(route)
    needs = {name: leans_on(name, (ROOT / name).read_text("utf-8")) for name in lessons}
    assert {name: off for name in lessons if (off := needs[name] - {*lessons})} == {}


def test_a_link_back_is_seen_unless_it_is_an_aside():
    link = "See [trees](pruning.qmd#links)."
    assert leans_on("lessons/odds.qmd", link) == {"lessons/pruning.qmd"}
    assert not leans_on("lessons/odds.qmd", f"::: {{.aside-note}}\n{link}\n:::\n")


@every_route
def test_its_plan_has_its_lessons_in_order(route):
    plans = (ROOT / "docs/term-plans.md").read_text("utf-8")
    plan = plans.partition(f"## {route}\n")[2].partition("\n## ")[0]
    assert [f"lessons/{name}.qmd" for name in re.findall("`(.*?)`", plan)] == on(route)


def test_a_page_lists_a_route_and_says_where_one_turns_off(tmp_path):
    for name, routes in {"a": "[All, Short, Least]", "b": "All", "c": "[All, Short]"}.items():
        (tmp_path / f"{name}.qmd").write_text(f"---\nroutes: {routes}\n---\n", "utf-8")
    menu = "".join(
        f'<a class="sidebar-link {state}" href="{name}.html"><span>{name}</span></a>'
        for name, state in {"a": "active", "b": "", "c": ""}.items()
    )
    page = lxml.html.fromstring(
        f'<body><nav id="quarto-sidebar">{menu}</nav><nav class="page-navigation"></nav>'
        '<section class="route-list" data-route="Short"></section></body>'
    )
    follow_order(page, tmp_path)
    assert page.xpath("//section//li/a/@href") == ["a.html", "c.html"]
    assert [each.text_content() for each in page.find_class("route-next")] == [
        "The Short route goes on to c.",
        "The Least route ends here.",
    ]
