import pytest

from proofsite.files.markdown.inline import InlineReader


@pytest.mark.parametrize(
    ("source", "plain"),
    [
        ("**R-1**", "R-1"),
        ("_R-1_", "R-1"),
        ("`a.py::test_b[1]`", "a.py::test_b[1]"),
        ("[a.py](../tests/a.py)", "a.py"),
        ('<a id="r1"></a>R\u20111', "R-1"),
        ("`a.py` `b.py`", "a.py\nb.py"),
        ("a.py<br>b.py", "a.py\nb.py"),
        ("tests/__init__.py", "tests/__init__.py"),
        ("test\\_a &amp; List<T>", "test_a & List<T>"),
        ("~~pass~~", "~~pass~~"),
    ],
)
def test_plain_text(source, plain):
    assert InlineReader({}).plain(source) == plain


def test_prose_keeps_code_and_links_to_the_web():
    source = "**Calls** `lock()`, see [here](https://example.com/a) and [there](b.md)"
    assert InlineReader({}).prose(source) == "Calls `lock()`, see [here](https://example.com/a) and there"


def test_a_very_long_row_of_underscores_stays():
    blank = "Sign here: " + "_" * 50_000 + " in `a` and __init__.py"
    assert InlineReader({}).plain(blank) == blank.replace("`", "")
