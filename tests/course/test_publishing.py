"""Neither of the guide's ways to publish shows what is held back."""

import os
import re
import subprocess

import pytest
import yaml

from lib.course.held_back import require_nothing_held_back
from lib.course.new import new_course
from lib.errors import LessonError
from lib.extension.tools import bundle, toolchain

LESSON = "lessons/pruning.qmd"


@pytest.fixture
def course(tmp_path):
    new_course(tmp_path / "course")
    return tmp_path / "course"


def edit(file, old, new):
    file.write_bytes(file.read_bytes().replace(old.encode(), new.encode(), 1))


def shell(script, folder):
    identity = {f"GIT_{w}_{k}": "test" for w in ("AUTHOR", "COMMITTER") for k in ("NAME", "EMAIL")}
    env = toolchain.environment() | identity
    return subprocess.run(["bash", "-ec", script], cwd=folder, env=env, capture_output=True)


def steps(course):
    workflow = yaml.safe_load((course / ".github/workflows/pages.yml").read_bytes())
    return workflow["jobs"]["build"]["steps"]


def test_leaving_out_a_lesson_of_the_release_holds_nothing_back(course):
    edit(course / "_quarto.yml", f"- {LESSON}", "")
    assert require_nothing_held_back(course) == "Nothing is held back."


@pytest.mark.parametrize(
    ("file", "text", "said"),
    [
        ("lessons/_metadata.yml", "solutions: false", f"{LESSON} has its solutions held back"),
        (LESSON, "---\ndraft: true\n---\n", f"{LESSON} isn't published, as it is a draft"),
        ("lessons/exam.qmd", "Words.", "exam.qmd isn't published, as _quarto.yml doesn't list it"),
    ],
)
def test_what_is_held_back_is_named(course, file, text, said):
    (course / file).write_text(text)
    with pytest.raises(LessonError, match=said):
        require_nothing_held_back(course)


@pytest.mark.skipif(os.name == "nt", reason="The workflow runs on Linux.")
def test_in_a_public_repository_the_workflow_stops_before_it_builds(course):
    [guard] = [step for step in steps(course) if "if" in step]
    assert guard["if"] == "${{ !github.event.repository.private }}"
    commands = [step.get("run") for step in steps(course)]
    assert commands.index(guard["run"]) < commands.index("worked build")
    assert shell(guard["run"], course).returncode == 0
    edit(course / LESSON, "---\n", "---\nsolutions: false\n")
    refused = shell(guard["run"], course)
    assert refused.returncode == 1 and b"make it private" in refused.stderr


@pytest.mark.skipif(os.name == "nt", reason="The workflow runs on Linux.")
def test_the_workflow_installs_the_courses_own_packages(course):
    [install] = [step["run"] for step in steps(course) if "requirements.txt" in step.get("run", "")]
    assert shell(f"export PIP_NO_INDEX=1; {install}", course).returncode == 0
    (course / "requirements.txt").write_text("pyyaml")
    assert b"satisfied: pyyaml" in shell(f"export PIP_NO_INDEX=1; {install}", course).stdout


@pytest.mark.skipif(os.name == "nt", reason="It runs the guide's lines in bash.")
def test_the_guides_first_way_sends_only_the_site_as_it_is_now(course, tmp_path):
    pytest.importorskip("ghp_import")
    guide = (bundle.root() / "docs/instructors.md").read_text(encoding="utf-8")
    [lines] = re.findall(r"(?s)```sh\npip install ghp-import\n(.*?)\n```", guide)
    *set_up, publish = re.sub(r"https://\S+", "../host", lines).splitlines()
    script = f"""
        git init --bare ../host; {"; ".join(set_up)}; git add --all; git commit -m Sources
        mkdir _site; touch _site/solution.html; {publish}
        mv _site/solution.html _site/index.html; {publish}
        git -C ../host log --all --name-only --format= > ../sent
    """
    done = shell(script, course)
    assert done.returncode == 0, done.stderr
    assert (tmp_path / "sent").read_text().split() == [".nojekyll", "index.html"]
