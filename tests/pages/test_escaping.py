import re

import pytest
from bs4 import BeautifulSoup
from hypothesis import given
from hypothesis import strategies as st

from proofsite.model.wording import visible
from proofsite.pages import escaping
from support.generated import (
    PARSERS,
    elements,
    hostile,
    squeezed,
)


def as_shown(text):
    return squeezed("".join(map(visible, re.split(r"\r?\n|\t", text))))


@pytest.mark.verifies("P-27")
@pytest.mark.parametrize("parser", PARSERS)
@given(
    hostile.map(str.strip).filter(bool),
    st.sampled_from(["%s", "- %s", "# x %s", "| h |\n|---|\n| %s |", "[%s](x)", "%s[y](x)"]),
)
def test_text_stays_text_in_every_markdown_parser(parser, text, place):
    page, plain = (BeautifulSoup(PARSERS[parser](place % shown), "html.parser") for shown in (escaping.text(text), "Z"))
    assert elements(page) == elements(plain)
    assert squeezed(page.get_text()) == squeezed(plain.get_text()).replace("Z", as_shown(text))
