import markdown
import pyromark
import pytest
from bs4 import BeautifulSoup
from hypothesis import given
from hypothesis import strategies as st

from proofsite.pages.long_prose import long_prose

PIECES = ["\n", "\n\n", "- ", "  - ", "1. ", "```\n", "<script>", "</div>", "![x](http://a/b.png)", "[x](javascript:1)"]
PIECES += ["**", "`", "# ", "{{ x }}", "<!--", "word", "&lt;", "|", "--8<-- ", "    "]


def rendered(text):
    return [
        BeautifulSoup(convert(str(long_prose(text))), "html.parser") for convert in (pyromark.html, markdown.markdown)
    ]


@pytest.mark.parametrize(
    ("text", "html"),
    [
        (
            "It *must*:\n- a\n  - `b`\n- c",
            "<p>It <em>must</em>:</p><ul><li>a<ul><li><code>b</code></li></ul></li><li>c</li></ul>",
        ),
        ("one\ntwo\n\n3. x\n5. y", '<p>one<br/>two</p><ol><li value="3">x</li><li value="5">y</li></ol>'),
        ("```c\na <b\nc\n```", "<pre><code>a &lt;b<br/>c</code></pre>"),
        ("# <b>x</b>", "<p># &lt;b&gt;x&lt;/b&gt;</p>"),
    ],
)
def test_lists_and_code_take_effect(text, html):
    assert [page.div.decode_contents() for page in rendered(text)] == [html] * 2


@pytest.mark.verifies("P-27")
@given(st.lists(st.sampled_from(PIECES), min_size=1, max_size=14))
def test_nothing_else_does_and_no_word_is_lost(pieces):
    text = "".join(pieces)
    for page in rendered(text):
        assert {tag.name for tag in page.div.find_all()} <= {
            "p",
            "ul",
            "ol",
            "li",
            "pre",
            "code",
            "br",
            "em",
            "strong",
            "a",
        }
        assert all(link["href"].startswith("http") for link in page.select("a"))
        assert page.div.get_text().count("word") == text.count("word")
