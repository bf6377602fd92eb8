"""A render that waits after its warm-up shows the sources as they are when it goes on."""

import time
from contextlib import closing
from pathlib import Path

from lib.site.engine.copy import WARM_UP
from lib.site.preview.mirror import Mirror
from lib.site.preview.render import Render

LESSON = """\
---
title: Sums
---

{{< include _word.qmd >}}

Old prose, and `{python} word`.
"""
FILES = {"lessons/sums.qmd": LESSON, "lessons/_word.qmd": '```{python}\nword = "old"\n```\n'}


def test_a_warm_render_reads_its_page_late_and_knows_what_it_read_early(make_course, tmp_path):
    course = make_course(FILES, theme="none")
    mirror = Mirror(course, tmp_path / "course")
    mirror.update()

    def save(name, old, new):
        (course / name).write_text((course / name).read_text().replace(old, new))
        return mirror.update()

    def wait_for(result):
        deadline = time.monotonic() + 300
        while not (found := result()):
            assert time.monotonic() < deadline
            time.sleep(0.05)
        return found

    # Until a render has noted the page's title for the menu, Quarto is held before the warm-up.
    with closing(Render(Path("lessons/sums.qmd"), mirror, time_to_spare=True)) as render:
        render.release()
        assert "Old prose, and old." in wait_for(render.outcome).html

    with closing(Render(Path("lessons/sums.qmd"), mirror, time_to_spare=True)) as render:
        wait_for((mirror.folder / WARM_UP).with_suffix(".html").exists)
        assert not render.survives([Path("index.qmd")])
        assert not render.survives([Path("theme/light.scss")])
        assert not render.survives(save("lessons/sums.qmd", "Sums", "Totals"))
        assert render.survives(save("lessons/sums.qmd", "Totals", "Sums"))
        assert render.survives(save("lessons/sums.qmd", "Old", "New"))
        assert render.survives(save("lessons/_word.qmd", "old", "new"))
        render.release()
        outcome = wait_for(render.outcome)
    assert outcome.said == "Checked 0 steps of arithmetic on 1 page."
    assert "New prose, and new." in outcome.html and "warm-up" not in outcome.html.lower()
