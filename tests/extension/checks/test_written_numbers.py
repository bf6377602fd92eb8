"""A model answer and its points are published, so their numbers must be computed."""

import pytest


@pytest.mark.parametrize("arguments", ['"It is 5."', '"So.", points=[("It is", 5)]'])
def test_a_number_typed_into_a_written_question_is_found(source_problems, arguments):
    qmd = f"```{{python}}\nfrom lib import written\nwritten({arguments})\n```\n"
    assert [problem.what for problem in source_problems(qmd)] == ["The number 5 is typed"]
