import pytest

from proofsite.files.markdown.ids import lead_of


@pytest.mark.parametrize(
    ("text", "id", "rest"),
    [
        ("REQ-12: Locks", "REQ-12", "Locks"),
        ("REQ-12 Locks", "REQ-12", "Locks"),
        ("REQ-12", "REQ-12", ""),
        ("REQ-12. Locks", "REQ-12", "Locks"),
        ("REQ-12 — Locks", "REQ-12", "Locks"),
        ("REQ-12 - Locks", "REQ-12", "Locks"),
        ("REQ-12：施錠する", "REQ-12", "施錠する"),
        ("[REQ-12] Locks", "REQ-12", "Locks"),
        ("[REQ-12](https://example.com/12): Locks", "REQ-12", "Locks"),
        ("`REQ-12` `lock()` returns", "REQ-12", "`lock()` returns"),
        ("✅ REQ-12: Locks", "REQ-12", "Locks"),
        ("3.1 REQ-12: Locks", "REQ-12", "Locks"),
        ("FR-Auth-3.1a: Locks", "FR-Auth-3.1a", "Locks"),
        ("SRS_5.1 Locks", "SRS_5.1", "Locks"),
        ("T001 [P] Locks", "T001", "[P] Locks"),
        ("FR1: Locks", "FR1", "Locks"),
        ("3.2 Locks", "3.2", "Locks"),
        ("3.2. Locks", "3.2", "Locks"),
        ("REQ-core-002: Locks", "REQ-core-002", "Locks"),
        ("REQ-3(a) Locks", "REQ-3(a)", "Locks"),
        ("ФТ-5: Locks", "ФТ-5", "Locks"),
        ("ISO-1 Isolates", "ISO-1", "Isolates"),
    ],
)
def test_the_id_that_a_line_starts_with(text, id, rest):
    assert lead_of(text, "")[:2] == (id, rest)


@pytest.mark.parametrize(
    "text",
    [
        "Locks, as REQ-12 says",
        "S3 stores it",
        "UTF-8 is used",
        "ISO-9001: applies",
        "99.9% uptime",
        "3 Doors",
        "REQ-12's door",
        "",
    ],
)
def test_what_is_no_id(text):
    assert lead_of(text, "") is None


def test_a_whole_number_is_an_id_only_after_a_box():
    assert (lead_of("2. Detect", "", has_box=True)[:2], lead_of("2. Detect", "")) == (("2", "Detect"), None)


def test_a_pattern_takes_the_place_of_the_default():
    assert lead_of("Requirement 12: Locks", r"Requirement \d|Requirement \d+")[:2] == ("Requirement 12", "Locks")
    assert lead_of("#7 Locks", r"#\d+").id == "#7"
    assert lead_of("REQ-12: Locks", r"SYS-\d+") is None
