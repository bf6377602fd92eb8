import io

import pandas as pd
import pytest

from lib import LessonError, Table, download, load


def test_pandas_reads_the_download_of_a_file_that_it_would_misread(tmp_path):
    path = tmp_path / "sales.csv"
    path.write_bytes('Town;Share;Price\nKöln;20%;"1.250,5 €"\n=1+1;35%;-3 €\n'.encode("cp1252"))
    frame = pd.read_csv(io.StringIO(download(load(path), "sales.csv").text))
    assert frame.to_dict("list") == {
        "Town": ["Köln", "'=1+1"],
        "Share": [0.2, 0.35],
        "Price": [1250.5, -3],
    }


def test_a_computed_column_keeps_all_its_digits():
    table = Table.of(x=[1, 2])
    assert download(table.with_column("y", table["x"] / 3), "a.csv").text.endswith("6666666\n")


@pytest.mark.parametrize("name", ["../up.csv", 'a".csv', "table"])
def test_only_a_plain_file_name_is_taken(name):
    with pytest.raises(LessonError, match="plain file name"):
        download(Table.of(x=[1]), name)
