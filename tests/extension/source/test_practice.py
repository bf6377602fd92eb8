import json

import pytest

from lib.errors import LessonError
from lib.extension.source.practice import Catalogue, label

SETTINGS = (
    "website:\n  sidebar:\n    contents: [lessons/trees.qmd, lessons/pruning.qmd, lessons/x.*]\n"
)
A, B, C = (f"lessons/practice/{name}.py" for name in ("pruning", "b", "c"))


def cell(code):
    return f"\n```{{python}}\n{code}\n```\n"


@pytest.fixture
def course(tmp_path):
    def make(**more):
        files = {
            "_quarto.yml": SETTINGS,
            **dict.fromkeys((A, B, C), ""),
            "lessons/pruning.qmd": cell(f'from lib import practice\npractice("{A}", seed=4)'),
            "lessons/trees.qmd": cell(f'practice("{B}")'),
            "lessons/unlisted.qmd": cell(f'practice("{C}")'),
            **{f"lessons/{name.replace('_dot_', '.')}": text for name, text in more.items()},
        }
        for name, text in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(text, encoding="utf-8")
        return Catalogue(tmp_path)

    return make


@pytest.mark.parametrize("folder", [".", "lessons", "lessons/practice"])
def test_a_lesson_or_file_goes_by_any_of_its_names_from_any_folder(course, tmp_path, folder):
    lesson = ["pruning", "pruning.qmd", "lessons/pruning.qmd", "./lessons/pruning"]
    file = ["pruning.py", "practice/pruning.py", A, str(tmp_path / A)]
    assert course().choose(lesson + file, tmp_path / folder) == ["lessons/pruning.qmd", A]


def test_a_misspelt_name_gets_the_nearest_and_a_lesson_without_practice_says_so(course, tmp_path):
    catalogue = course(x_dot_qmd="Only words.")
    with pytest.raises(LessonError, match=r"prunning\. Did you mean pruning\?"):
        catalogue.choose(["prunning"], tmp_path)
    with pytest.raises(LessonError, match=r"_quarto\.yml isn't a page"):
        catalogue.choose(["_quarto.yml"], tmp_path)
    with pytest.raises(LessonError, match=r"lessons/x\.qmd has no practice question"):
        catalogue.choose(["trees", "x"], tmp_path)


def test_published_lessons_come_in_the_order_of_the_menu(course):
    catalogue = course(x_dot_qmd="---\ndraft: true\n---\n" + cell(f'practice("{C}")'))
    assert catalogue.files(catalogue.published()) == [B, A]
    assert catalogue.shown_seeds(A) == {1, 4}


@pytest.mark.parametrize(
    "source",
    [
        "{{< include _part.qmd >}}",
        cell(f'import lib as course\ncourse.practice(path="./{C}")'),
        cell("from lib import practice as drill") + cell(f"drill(\n  '{C}',\n  2)"),
        f'Try `{{python}} practice("{C}")`.',
        f"<!--{cell(f'practice({A!r})')}-->"
        + cell(f'#| eval: false\npractice("{B}")')
        + cell(f'# practice("{A}")\npractice("{C}")'),
    ],
)
def test_each_way_to_set_a_question_is_found(course, source):
    catalogue = course(x_dot_qmd=source, _part_dot_qmd=cell(f'practice("{C}")'))
    assert catalogue.files(["lessons/x.qmd"]) == [C]


def test_a_notebook_is_read_too(course):
    notebook = json.dumps({"cells": [{"cell_type": "code", "source": [f'practice("{C}")']}]})
    assert course(x_dot_ipynb=notebook).files(["lessons/x.ipynb"]) == [C]


@pytest.mark.parametrize(
    ("code", "said"),
    [
        ('name = "c"\npractice(f"lessons/practice/{name}.py")', "4: .* write its path in full"),
        ("from lib import practice\nlist(map(practice, files))", "4: .* write its path in full"),
        ("x = 1\nfrom lessons.helper import drill", "4: .* write its path in full"),
        ('x = 1\npractice("lessons/practice/d.py")', "4: There is no file lessons/practice/d.py"),
        (f'practice("{C}"', "3: This cell isn't valid Python"),
    ],
)
def test_a_question_that_cannot_be_read_from_the_source_is_not_passed_over(course, code, said):
    helper = "from lib import practice\ndef drill(path):\n    return practice(path)"
    catalogue = course(x_dot_qmd=cell(code), helper_dot_py=helper)
    with pytest.raises(LessonError, match=rf"lessons/x\.qmd:{said}"):
        catalogue.files(catalogue.published())
    assert catalogue.files(["lessons/trees.qmd"]) == [B]


def test_each_choice_has_a_short_label_of_its_own():
    many = [f"lessons/lesson-{n}.qmd" for n in range(20)]
    choices = [[], ["lessons/pruning.qmd"], [A], many, many[:-1], many[::-1], ["lessons/a/b.qmd"]]
    labels = list(map(label, choices))
    assert len(set(labels)) == len(choices)
    assert all(len(each) <= 60 and "/" not in each for each in labels)
