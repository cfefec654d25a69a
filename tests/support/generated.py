"""Generated inputs for the property tests, and ways to compare pages."""

import tempfile
from collections import Counter
from contextlib import contextmanager
from pathlib import Path

import markdown
import pyromark
from hypothesis import settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from proofsite.kinds.ledger.words import LEVELS
from support import Folder, row

PIECES = [
    *"\\`*_[]()<>&|{}~^$#@!:=+-.\"'/?;, \n\t\r\x00\x1b\u202e\xa0a1é月",
    *(
        "<script>",
        "<!--",
        "-->",
        "&amp;",
        "&#60;",
        "{{ 7*7 }}",
        '--8<-- "x"',
        ":smile:",
        "http://a.example",
        "www.a.example",
    ),
    *("[a](b)", "{: a=b}", "```", "    ", "1. ", "!!! note", "==a==", "++a++", "(c)", "a@b.example", "PROOFSITE-TITLE"),
]
hostile = st.lists(st.sampled_from(PIECES) | st.characters(exclude_categories=["Cs"]), min_size=1, max_size=8).map(
    "".join
)
few = settings(max_examples=max(15, settings().max_examples // 10))
EXTENSIONS = ["tables", "attr_list", "admonition", "def_list", "footnotes", "abbr", "md_in_html"] + [
    f"pymdownx.{name}"
    for name in [
        "snippets",
        "emoji",
        "arithmatex",
        "caret",
        "mark",
        "tilde",
        "keys",
        "magiclink",
        "inlinehilite",
        "critic",
    ]
]
PYTHON_MARKDOWN = markdown.Markdown(extensions=EXTENSIONS)
PARSERS = {
    "python-markdown": lambda text: PYTHON_MARKDOWN.reset().convert(text),
    "commonmark": MarkdownIt().enable(["table", "strikethrough"]).render,
    "pyromark": lambda text: pyromark.html(text, options=pyromark.Options.ENABLE_TABLES),
}


@contextmanager
def scratch():
    with tempfile.TemporaryDirectory() as folder:
        yield Folder(Path(folder))


def squeezed(text):
    return "".join(text.split())


def elements(soup):
    return Counter(tag.name for tag in soup.find_all() if tag.name != "br")


rows = st.builds(
    row,
    st.sampled_from(["a", "A", "b", "c/d"]),
    st.sampled_from(list(LEVELS)),
    domain=st.sampled_from(["d", "D", "e", ""]),
    camera=st.sampled_from(["yes", "no"]),
    inject=st.sampled_from(["pass", "skip", "fail"]),
    pipeline=st.sampled_from(["p", "inject"]),
    notes=st.sampled_from(["", "shared=p"]),
)
