"""A table as a textbook prints it, from its text to its cells and the columns that are chosen."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lib.showing.workbench import respond

AGES = "Age (x) 43 21 25 42 57 59\nGlucose (y) 99 65 79 75 87 81"
XY = "x|y / 1|2 / 2|4 / 3|7"
SALES = "Year|Sales / 2018|2 / 2019|4 / 2020|7"


def reply(text, **choices):
    return respond({"text": text, "method": "mean"} | choices)


def cells(text, **choices):
    return " / ".join(map("|".join, reply(text, **choices)["grid"]["rows"]))


@pytest.mark.parametrize("gap", [" ", "\t", ",", ", ", ";", " | "])
def test_two_rows_across_the_page_give_the_books_line(gap):
    text = "\n".join(
        gap.join([f"{name} {mark}", *values])
        for name, mark, *values in map(str.split, AGES.split("\n"))
    )
    answer = respond({"text": text})["result"]["answer"]
    assert r"65.14 + 0.3852\,x" in answer and answer.startswith("This uses all 6 rows.")


@pytest.mark.parametrize(
    "text, table",
    [
        ("Year 2018 2019 2020\nSales 2 4 7", SALES),
        ("Table 3.1 Sales by year\nYear 2018 2019 2020\nSales 2 4 7", SALES),
        ("Year = [2018, 2019, 2020]\nSales = [2, 4, 7]", SALES),
        ("\t2018\t2019\t2020\nSales\t2\t4\t7", SALES.replace("Year", "x")),
        ("2018 2019 2020\nSales 2 4 7", SALES.replace("Year", "x")),
        ("x = [1, 2, 3]\ny = [2, 4, 7]", XY),
        ("x=[1,2,3] and y=[2,4,7]", XY),
        ("x <- c(1, 2,\n  3)\ny <- c(2, 4, 7)", XY),
        ('{\n"x": [1, 2, 3],\n"y": [2, 4, 7]\n}', XY),
        ("x: 1, 2, 3\ny: 2, 4, 7", XY),
        ("(1, 2), (2, 4), (3, 7), …", XY),
        ("(1,2) (2,4) and (3,7).", XY),
        ("(1, 2)\n(2, 4)\n(3, 7)", XY),
        ("points = [(1, 2), (2, 4), (3, 7)]", XY),
        ("| x | y |\n|---|---|\n| 1 | 2 |\n| 2 | 4 |\n| 3 | 7 |", XY),
        ("1  2\n2 4\n3 7\n\n", XY),
        ("1 2 3\n2 4 7", XY),
        ("(1,5; 2), (2,5; -4)", "x|y / 1,5|2 / 2,5|-4"),
        ("x: 100 200 300\ny: 150 250 390", "x|y / 100|150 / 200|250 / 300|390"),
        ("1,2,3\n4,5,7\n6,1,1", "x1|x2|y / 1|2|3 / 4|5|7 / 6|1|1"),
        ("x 1 2 3 y 2 4 7", XY),
        ("x = 1, 2, 3; y = 2, 4, 7", XY),
        ("Test 1 5 6 7\nTest 2 2 4 7", "Test 1|Test 2 / 5|2 / 6|4 / 7|7"),
        (
            "Floor area Cost\n1,400 $245,000\n1,600 $312,000",
            "Floor area|Cost / 1,400|$245,000 / 1,600|$312,000",
        ),
        ("12\n15\n9", "y / 12 / 15 / 9"),
        ("12, 15, 9", "y / 12 / 15 / 9"),
        ("Marks 12, 15, 9", "Marks / 12 / 15 / 9"),
        ("Name Test score\nAnn Lee 2\nBo 3", "Name|Test score / Ann Lee|2 / Bo|3"),
    ],
)
def test_a_form_that_books_use_is_read_at_once(text, table):
    assert cells(text) == table and "result" in reply(text)


@pytest.mark.parametrize(
    "names, gap",
    [
        (["Hours studied", "Exam score"], " "),
        (["hours studied", "exam score"], " "),
        (["Hours Studied", "Exam Score"], " "),
        (["Hours", "Final exam score"], " "),
        (["hours", "final exam score"], "   "),
        (["Age (x)", "Glucose (y)"], " "),
        (["Test 1", "Test 2"], " "),
    ],
)
def test_headings_of_several_words_are_shared_out_among_the_columns(names, gap):
    assert cells(f"{gap.join(names)}\n1 2\n2 4\n3 7") == XY.replace("x|y", "|".join(names))


def test_a_table_that_load_reads_stays_as_it_is_until_it_is_swapped():
    text = "Sales by year\nYear,2018,2019,2020\nSales,2,4,7\nCosts,1,1,2"
    assert cells(text) == "Year|2018|2019|2020 / Sales|2|4|7 / Costs|1|1|2"
    assert "swap rows and columns" in reply(text)["grid"]["note"]
    assert cells(text, swap=True) == "Year|Sales|Costs / 2018|2|1 / 2019|4|1 / 2020|7|2"
    assert cells("Dose,Ill\n5 mg,no\n9 mg,yes") == "Dose|Ill / 5 mg|no / 9 mg|yes"


def test_a_swap_the_wrong_way_is_offered_the_way_back():
    assert cells(AGES, swap=True).startswith("Age (x)|43|21")
    back = reply(AGES, swap=True)["problem"]["fixes"][0]
    assert back["label"] == "Swap rows and columns" and not back["change"]["swap"]


@pytest.mark.parametrize(
    "text, tables",
    [
        ("1,5\n2,25\n3,5", ["y / 1,5 / 2,25 / 3,5", "x|y / 1|5 / 2|25 / 3|5"]),
        ("Al;2;5,5\nBo;4;6\nCy;7;8", ["x1|x2|y / Al|2|5,5 / Bo|4|6 / Cy|7|8"]),
        (
            '1 8 3\t"A b"\n2 6 4\t"C d"\n3 1 1\t"E"',
            ["x1|x2|x3|y / 1|8|3|A b / 2|6|4|C d / 3|1|1|E"],
        ),
        ("x,y\n2,50\n4,61\n7,80\nTotal,191", []),
        ("Shop,2020\nA,50\nB,61\nC,80\nTotal,191", []),
    ],
)
def test_cells_in_doubt_get_a_button_for_each_reading(text, tables):
    offers = [fix["change"] for fix in reply(text)["problem"]["fixes"] if "text" in fix["change"]]
    assert [cells(**offer) for offer in offers] == tables
    assert all("result" in reply(**offer) for offer in offers)


@pytest.mark.parametrize(
    "text, row, shown",
    [
        ("x = [1, 2, 3]\ny = [2, 4]", 4, ["3", ""]),
        ("Hours studied Exam score\n1 2\n2\n3 7\n4 8", 3, ["2"]),
        ("Marks\n\nx,y\n1,2\n\n2,4O\n3,7", 6, ["2", "4O"]),
    ],
)
def test_a_message_names_a_row_by_the_number_beside_its_cells(text, row, shown):
    found = reply(text)
    assert f"row {row}" in found["problem"]["message"]
    assert found["grid"]["rows"][found["grid"]["numbers"].index(row)] == shown


def test_typed_cells_stand_as_they_are():
    assert cells("x,,y\n1,,2\n,,\n2,,4", separator=",") == "x||y / 1||2 / || / 2||4"
    assert cells("x,1,2\ny,2,4", separator=",") == "x|1|2 / y|2|4"


@pytest.mark.parametrize(
    "header, first, y, x, ids",
    [
        ("ID,Hours,Score", (7, 3, 9), "Score", "Hours", ["ID"]),
        ("Subject,Hours,Score", (1, 2, 3), "Score", "Hours", ["Subject"]),
        ("S.No.,Hours,Score", (1, 2, 3), "Score", "Hours", ["S.No."]),
        ("Hours,Score,PatientId", (7, 3, 9), "Score", "Hours", ["PatientId"]),
        ("House,Area,Price", (1, 2, 3), "Price", "Area", []),
        ("x1,x2,y", (1, 2, 3), "y", "x1", []),
        ("Year,Rate,Index", (2001, 2002, 2003), "Index", "Year", []),
        ("Acid,Time,Yield", (7, 3, 9), "Yield", "Acid", []),
        ("Cost (y),Staff,Size (x)", (7, 3, 9), "Cost (y)", "Size (x)", []),
    ],
)
def test_the_likely_columns_are_chosen_and_never_an_id(header, first, y, x, ids):
    text = "{}\n{},1,50\n{},4,62\n{},5,80".format(header, *first)
    form = reply(text, method="line")["form"]
    assert (form["chosen"]["y"], form["chosen"]["x"], form["ids"]) == (y, (x,), ids)


def test_an_id_is_no_last_resort_but_a_link_that_chose_one_keeps_it():
    text = "ID,Score\n1,50\n2,60\n3,80"
    assert reply(text, method="line")["problem"]["fixes"][0]["label"] == "Mean and SSE"
    linked = reply(text, method="line", x=["ID"], y="Score")
    assert "result" in linked and not linked["form"]["ids"]


def test_any_columns_of_a_wide_table_can_be_chosen():
    rows = [[f"c{i}" for i in range(300)], *([str(i * k) for i in range(300)] for k in (1, 2, 5))]
    found = reply("\n".join(map(",".join, rows)), method="line", x=["c100"], y="c200")
    assert r"0 + 2\,x" in found["result"]["answer"]


@settings(max_examples=300, derandomize=True, deadline=None)
@given(
    st.lists(st.sampled_from([*'x12,;=()[]|"#-\t', " ", "\n", "\n", "3 4", "2019", "a b"])),
    st.booleans(),
)
def test_any_text_gets_a_result_or_a_message(pieces, swap):
    found = reply("".join(pieces), swap=swap)
    assert ("result" in found) != ("problem" in found)
