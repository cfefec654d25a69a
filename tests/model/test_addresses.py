import re

from hypothesis import given
from hypothesis import strategies as st

from proofsite.model import addresses
from support import Folder, row
from support.generated import hostile

names = hostile | st.sampled_from(
    ["a", "A", "con", "CON.txt", "index", "README", "a.", ".a", "-", "x.md", "x" * 300, "ß", "ss"]
)


def test_no_name_leads_outside_the_output(tmp_path):
    names = ["..", "../../../../x", "/tmp/x", "..\\..\\x", "go", "-", "report.json"]
    project = Folder(tmp_path / "a/b/c/project").ledger(*(row(name, domain=name) for name in names), name="l.tsv")
    project.config({"sources": {name: {"kind": "ledger", "path": "l.tsv"} for name in names}})
    project.ok("generate")
    project.ok("build")
    inputs = {
        name
        for name in Folder(tmp_path).files()
        if not name.startswith(("a/b/c/project/site/", "a/b/c/project/docs_src/report/"))
    }
    assert inputs == {"a/b/c/project/l.tsv", "a/b/c/project/proofsite.yml"}
    assert all(project.has(f"site/{item['url']}index.html") for item in project.export()["items"])


@given(st.sets(names, max_size=12), names)
def test_addresses_are_distinct_and_legal_everywhere(ids, newcomer):
    slugs, clashes = addresses.id_slugs(ids)
    taken = [*slugs.values(), *clashes]
    assert len({slug.casefold() for slug in taken}) == len(taken) == len(ids) + len(clashes)
    for slug in taken:
        assert re.fullmatch(r"(?!\.)[a-z0-9._~-]{1,80}(?<!\.)", slug)
        assert not re.fullmatch(r"index|readme|-|(con|prn|aux|nul|com\d|lpt\d)(\..*)?|.*\.(md|html)", slug)
    later, listings = addresses.id_slugs(ids | {newcomer})
    assert all(later[name] == slug or name in listings[slug] for name, slug in slugs.items())
