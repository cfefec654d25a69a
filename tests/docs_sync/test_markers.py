import pytest
from hypothesis import given
from hypothesis import strategies as st

from proofsite.docs_sync.markers import parse_document
from proofsite.model.problems import InputError
from support.generated import hostile
from support.regions import END, region

MARKDOWN = [
    "<!-- proofsite: count a -->",
    "<!-- proofsite: table a -->",
    "<!-- /proofsite -->",
    "<!-- proofsite: assert a b c -->",
]
MARKDOWN += [
    "<!-- proofsite:",
    "\n",
    "\n\n",
    "\r\n",
    "```",
    "`",
    "- ",
    "> ",
    "| ",
    "    ",
    "!!! a\n",
    "\ue0000\ue000",
    "text",
]


@given(st.lists(st.sampled_from(MARKDOWN) | hostile, max_size=14).map("".join))
def test_regions_never_overlap_and_lie_between_markers(text):
    try:
        regions, _ = parse_document(text, "a.md")
    except InputError as error:
        assert all(problem.place.line for problem in error.problems)
        return
    edges = [edge for each in regions for edge in (each.outer[0], *each.inner, each.outer[1])]
    assert edges == sorted(edges)
    assert all(
        text[slice(*each.outer)].startswith("<!--") and text[slice(*each.outer)].endswith("-->") for each in regions
    )


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("So <!-- proofsite: count ledger -->1\n\nPrecious.", "never closed"),
        (f"So <!-- proofsite: count ledger -->1, precious {region('count ledger')}", "never closed"),
        (f"So <!-- proofsite: count ledger -->1\n\nPrecious. {END}", "over text that it would replace"),
        (f"<!-- proofsite: summary ledger -->\n\nPrecious.\n\nSo <!-- proofsit: count x -->1{END}", "over text"),
        ("<!--- proofsite: assert ledger a --->", "incomplete"),
        ("So <!-- proofsite: count ledger", "never ends"),
        (f"So {END}", "closes no region"),
        (region("cuont ledger"), 'did you mean "count"?'),
        (region("count 'ledger"), "as in a shell"),
        (region("count"), "names no source"),
        (region("count legder"), 'did you mean "ledger"?'),
        (region("count ledger feed"), "not a verdict"),
        (region("count ledger status=fed"), 'did you mean "feed"?'),
        (region("count ledger group=z"), "no group"),
        (region("count ledger colour=red"), 'no item of ledger has a field "colour"'),
        (region("count validation layer=x verified"), "no layer"),
        (region("link ledger zz"), 'no id "zz"'),
        ("So " + region("table ledger"), "line of its own"),
    ],
)
def test_a_bad_marker_names_its_line_and_eats_nothing(docs, text, message):
    before = docs.write("README.md", f"# Title\n\n{text}\n").files()
    for command in ("generate", "check", "build"):
        problems = docs.refused(command)
        assert problems.startswith("README.md:3: ")
        assert message in problems
    assert docs.files() == before
