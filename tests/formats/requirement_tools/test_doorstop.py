import pytest

from support.trace import tagged

# As Doorstop 3.2 writes them.
ITEM = """\
active: true
derived: false
header: |
  Dry run
level: 1.0
links:
- SYS001: VpSmnotoa3aiQc39Do8gRvjGxHN7FWp6yQZ0YEbF0wk=
normative: true
ref: ''
reviewed: IVwO1XKKR9wEb48BRRpezx6V3RZHLKVaayFx3sQJv1Q=
text: |
  It stops.
"""
MARKDOWN = """\
---
active: true
derived: false
level: 1.0
links:
- SYS001: VpSmnotoa3aiQc39Do8gRvjGxHN7FWp6yQZ0YEbF0wk=
normative: true
ref: ''
reviewed: EvhZ3YSoAxVt3HCtrN4-VDFFymM3aYSIg0yTniV5tjs=
---

# Dry run

It stops.
"""


def item(**attributes):
    usual = {"active": "true", "derived": "false", "level": "1", "links": "[]", "normative": "true", "text": "''"}
    return "".join(f"{name}: {value}\n" for name, value in sorted((usual | attributes).items()))


def settings(prefix, parent="", itemformat="yaml"):
    return f"settings:\n  digits: 3\n  itemformat: {itemformat}\n  parent: '{parent}'\n  prefix: {prefix}\n"


def source(path="site_data/**/*.yml", **keys):
    return {"sources": {"reqs": {"kind": "requirements", "path": path, **keys}}}


@pytest.fixture
def tree(project):
    project.write("site_data/sys/.doorstop.yml", settings("SYS")).write("site_data/sys/SYS001.yml", item())
    return project.write("site_data/sw/.doorstop.yml", settings("SW", "SYS"))


@pytest.mark.parametrize(
    ("name", "text", "itemformat"), [("SW001.yml", ITEM, "yaml"), ("SW001.md", MARKDOWN, "markdown")]
)
class TestEitherFormat:
    def test_an_item_needs_no_config(self, tree, name, text, itemformat):
        tree.write("site_data/sw/.doorstop.yml", settings("SW", "SYS", itemformat)).write(f"site_data/sw/{name}", text)
        items = tree.write("site_data/sw/README.md", "# Notes\n").junit(tagged("SW001", "fail")).items("requirements")
        assert items["SYS001"]["verdict"] == "failed"
        assert items["SW001"]["group"] == "SW"
        assert items["SW001"]["fields"] == {
            "level": "1.0",
            "title": "Dry run",
            "text": "It stops.",
            "parents": "SYS001",
        }

    def test_cut_off_anywhere_it_is_refused_or_still_fails_its_parent(self, tree, name, text, itemformat):
        tree.write("site_data/sw/.doorstop.yml", settings("SW", "SYS", itemformat))
        tree.junit(tagged("SYS001"), tagged("SW001", "fail"))
        for length in range(len(text)):
            result = tree.write(f"site_data/sw/{name}", text[:length]).run("show", "SYS001")
            assert (result.code == 2 and name in result.err) or result.out.startswith("SYS001: failed"), length

    def test_as_windows_saves_it(self, tree, name, text, itemformat):
        clean = tree.write(f"site_data/sw/{name}", text).items()
        assert tree.write(f"site_data/sw/{name}", text.replace("\n", "\r\n").encode("utf-16")).items() == clean


@pytest.mark.parametrize(
    "links", ["[SYS001]", "[SYS001: null]", "['SYS001:abc=']", "[sys1]", "[SYS-01: abc]", "[Sys_1]", "[SYS.1]", "SYS1"]
)
def test_every_spelling_of_a_link(tree, links):
    assert tree.write("site_data/sw/SW001.yml", item(links=links)).items()["SW001"]["fields"]["parents"] == "SYS001"


def test_a_spelling_reaches_a_document_in_another_source(tree):
    tree.write("site_data/sw/SW001.yml", item(links="[sys1, SYS2]"))
    tree.config(
        {"sources": {name: {"kind": "requirements", "path": f"site_data/{name}/*.yml"} for name in ("sys", "sw")}}
    )
    assert tree.items()["SYS001"]["children"] == ["sw/SW001"]
    assert ['"SYS2"' in finding["message"] for finding in tree.findings("unknown-link")] == [True]


def test_a_spelling_of_two_items_is_not_guessed(tree):
    tree.write("site_data/sys/SYS-1.yml", item()).write("site_data/sw/SW001.yml", item(links="[sys1]"))
    assert len(tree.findings("unknown-link")) == 1


@pytest.mark.parametrize(
    ("attributes", "reason"), [({"active": "false"}, "It is not active"), ({"normative": "no"}, "It is not normative")]
)
def test_an_excluded_item_says_why_whatever_its_own_status(tree, attributes, reason):
    tree.write("site_data/sw/SW001.yml", item(links="[SYS001]", status="approved", **attributes))
    assert tree.junit(tagged("SYS001")).verdicts("requirements") == {"SYS001": "verified", "SW001": "excluded"}
    tree.ok("build", "--strict")
    assert reason in tree.text(tree.items()["SW001"]["url"])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (item(active="ture"), 'SW001.yml:1: `active` is "ture"'),
        (item(normative=""), '`normative` is ""'),
        (item(links="[[SYS001]]"), "SW001.yml:4: `links` is not a list of UIDs"),
        ("- a\n", "not one mapping"),
        ("active: true\n", "may be cut off"),
    ],
)
def test_a_bad_item_is_refused(tree, text, message):
    assert message in tree.write("site_data/sw/SW001.yml", text).refused()


def test_parent_documents_come_first_and_then_levels(tree):
    for name, level in [("SW001", "1.10"), ("SW002", "1.9"), ("deep/SW003", "1.0")]:
        tree.write(f"site_data/sw/{name}.yml", item(level=level))
    assert list(tree.items()) == ["SYS001", "SW003", "SW002", "SW001"]


def test_an_item_written_by_hand_is_known_by_its_document(tree):
    assert tree.write("site_data/sw/SW-PUMP.yml", "text: It pumps.\n").items()["SW-PUMP"]["group"] == "SW"


def test_an_item_with_no_document_is_known_by_its_keys(project):
    assert project.write("site_data/SW-001.yaml", item()).items()["SW-001"]["group"] == "SW"


def test_cut_off_front_matter_is_refused_even_with_no_document(project):
    project.config(source("reqs/*.md"))
    for length in range(1, MARKDOWN.rindex("---") + len("---")):
        assert "may be cut off" in project.write("reqs/SW001.md", MARKDOWN[:length]).refused(), length


@pytest.mark.parametrize("text", ["", "---\ntitle: Week 1\n---\nNotes.\n", "---\n\nNotes below a rule.\n"])
def test_other_markdown_with_a_numbered_name_stays_a_note(tree, text):
    assert list(tree.write("site_data/week-1.md", text).items()) == ["SYS001"]


def test_a_teams_own_list_in_a_document_is_not_an_item(tree):
    assert "R" in tree.write("site_data/sw/more-1.yml", "- {id: R, parents: []}\n").items()


@pytest.mark.parametrize("config", [None, source(["site_data/**/*.yml", "site_data/*/.doorstop*"])])
def test_the_files_that_describe_a_document_are_no_items(tree, config):
    tree.write("site_data/sw/.doorstop.yml", "settings: !include own.yml\nattributes: {defaults: !include 't/a.yml'}\n")
    tree.write("site_data/sw/own.yml", "prefix: Soft\n").write("site_data/sw/index.yml", "initial: 1.0\n")
    tree.write("site_data/sw/t/a.yml", "doc: !include b.yml\n").write("site_data/sw/t/b.yml", "x: !include a.yml\n")
    tree.write("site_data/sw/Soft1.yml", item())
    if config:
        tree.config(config)
    assert {name: each["group"] for name, each in tree.items().items()} == {"SYS001": "SYS", "Soft1": "Soft"}
    assert not tree.rule_counts()


def test_a_path_to_nothing_but_settings_is_refused(tree):
    assert "the source has none of its items" in tree.config(source("site_data/sys/.doorstop.yml")).refused()


@pytest.mark.parametrize("marker", ["old/v1/.doorstop.skip", "old/.doorstop.skip-all"])
def test_a_skipped_document_is_excluded_and_does_not_rival_a_live_one(tree, marker):
    tree.write("site_data/old/v1/.doorstop.yml", settings("SYS")).write(f"site_data/{marker}", "")
    tree.write("site_data/old/v1/SYS001.yml", item(text="Old.")).write("site_data/old/v1/SYS002.yml", item())
    assert tree.verdicts() == {"SYS001": "unverified", "SYS002": "excluded"}
    assert "marked to be skipped" in tree.items()["SYS002"]["reason"]
    assert not tree.rule_counts()


def test_references_and_attributes_are_shown_and_prove_nothing(tree):
    references = "[{path: src/pump.c, type: file, keyword: stop, sha: abc}]"
    tree.write(
        "site_data/sw/SW001.yml", item(derived="true", ref="test_dry", references=references, id="7", parent="X")
    )
    shown = tree.items()["SW001"]
    assert shown["verdict"] == "unverified"
    assert shown["fields"] == {
        "derived": "true",
        "level": "1",
        "own.id": "7",
        "own.parent": "X",
        "ref": "test_dry",
        "references": "src/pump.c stop",
    }


def test_the_keys_of_a_source_go_on_working(tree):
    tree.write("site_data/sw/SW001.yml", item(State="Obsolete")).write("site_data/sw/SW003.yml", item())
    tree.write("site_data/sw/SW002.yml", item(links="[SYS001]", also="SW003", checks="[test_dry]", owner="Ann"))
    fields = {"test_names": "checks", "parents": "also"}
    items = tree.config(source(status="state", excluded=["obsolete"], fields=fields, hide_fields=["owner"])).items()
    assert items["SW001"]["verdict"] == "excluded"
    assert items["SW002"]["fields"] == {"level": "1", "test_names": "test_dry", "parents": "SYS001\nSW003"}


def test_a_filter_reads_the_file_as_any_other_tree(tree):
    tree.write("site_data/sys/SYS001.yml", item(active="false", name="A"))
    assert tree.config(source(records=".", id="name")).verdicts() == {"A": "unverified"}
