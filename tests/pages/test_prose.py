from bs4 import BeautifulSoup
from hypothesis import given

from proofsite.pages.prose import prose
from support.generated import (
    PARSERS,
    elements,
    hostile,
)


@given(hostile)
def test_prose_adds_only_code_emphasis_and_web_links(text):
    for parse in PARSERS.values():
        page = BeautifulSoup(parse(f"x {prose(text)}"), "html.parser")
        assert elements(page).keys() <= {"p", "code", "em", "strong", "a"}
        assert all(
            link["href"].lower().startswith("http") and list(link.attrs) == ["href"] for link in page.select("a")
        )
