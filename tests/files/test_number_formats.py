import pytest

from proofsite.files.number_formats import shown_number, shown_text


@pytest.mark.parametrize(
    ("value", "code", "shown"),
    [
        (7, "General", "7"),
        (7, '"REQ-"000', "REQ-007"),
        (1234, '"REQ-"000', "REQ-1234"),
        (7, r"\R\E\Q\-000", "REQ-007"),
        (7, "REQ-000", "REQ-007"),
        (7, '"a;0"#', "a;07"),
        (7, '"REQ-"General', "REQ-7"),
        (7, '"REQ-"@', "REQ-7"),
        (7, "@", "7"),
        (1207, "000-00", "012-07"),
        (123, r"0\.0\.0", "1.2.3"),
        (1.1, '"v"0.00"b"', "v1.10b"),
        (1.1, "0.0#", "1.1"),
        (1.1 + 0.1, "0.00", "1.20"),
        (1.5, ".00", "1.50"),
        (1234567, "#,##0", "1,234,567"),
        (0.25, "0%", "25%"),
        (-7, "000", "-007"),
        (-7, '"P"0;"N"0;"Z"', "N7"),
        (0, '"P"0;"N"0;"Z"', "Z"),
        (0, '"P"0;"N"0', "P0"),
        (7, '[Red][$-409]"R"0_);@', "R7"),
        (7, "[$€-407] 0", "€ 7"),
        (7, '[<10]"A"0;[<100]"B"0;"C"0', "A7"),
        (70, '[<10]"A"0;[<100]"B"0;"C"0', "B70"),
        (700, '[<10]"A"0;[<100]"B"0;"C"0', "C700"),
        # A format that would lose some of the value is not followed.
        (1.25, "0.0", "1.25"),
        (7.5, '"REQ-"000', "REQ-007.5"),
        (7, ";;;", "7"),
        (0, "#", "0"),
        (1200, "0.0E+00", "1200"),
        (1.5, "# ?/?", "1.5"),
        (1200, "0,", "1200"),
    ],
)
def test_numbers(value, code, shown):
    assert shown_number(value, code) == shown


@pytest.mark.parametrize(
    ("code", "shown"),
    [("General", "a"), ('"REQ-"@', "REQ-a"), ('"R"000', "a"), ('0;0;0;"T-"@', "T-a"), (";;;", "a"), ('"@"0', "a")],
)
def test_text(code, shown):
    assert shown_text("a", code) == shown
