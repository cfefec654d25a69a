import pytest

from support.regions import refreshed, region


@pytest.mark.parametrize(
    ("words", "content"),
    [
        ("count ledger", "4"),
        ("count ledger counted", "3"),
        ("count ledger verified", "1"),
        ("count ledger verified partial", "2"),
        ("count ledger status=none,feed", "2"),
        ("count ledger status=fail", "0"),
        ("count ledger group='two words'", "1"),
        ("count validation layer=mockRuntimeStatus verified", "1"),
        ("count validation verified", "0"),
        ("count validation layer=mockRuntimeStatus status=mock-runtime-fail", "1"),
        ("count validation layer=mock-runtime-pass", "1"),
        ("count validation layer='Real environment:not-run'", "2"),
        ("link ledger a", "[a](docs_src/report/ledger/d/a.md) (✓ verified)"),
        ("summary ledger group=d", "1 of 2 verified"),
        ("count tests verified", "(see the site)"),
    ],
)
def test_inline_regions(docs, words, content):
    assert refreshed(docs, f"So {region(words, '?')}.\n") == f"So {region(words, content)}.\n"


@pytest.mark.parametrize(
    ("words", "line"),
    [
        ("summary ledger", "| **Verified** | **1 of 3** |"),
        ("summary validation", "| Mock runtime | 1 of 2 |"),
        ("table ledger unverified", "| [b](docs_src/report/ledger/d/b.md) | d | ○ unverified | none |\n\n<!--"),
        ("table ledger failed", "No item matches."),
        ("legend ledger", "| <code>feed</code> | ◐ partial |"),
        ("legend plan", "hermetic-green"),
    ],
)
def test_block_regions(docs, words, line):
    assert line in refreshed(docs, region(words, "\nold\n") + "\n")
