import json

import pytest

from support import case
from support.trace import tagged

FILE = "site_data/needs.json"


def need(id, *links, **fields):
    return {"id": id, "links": list(links), **fields}


def needs_json(*needs, **version):
    by_id = {each["id"]: each for each in needs}
    return {"current_version": "1.0", "project": "pump", "versions": {"1.0": {"needs": by_id, **version}}}


def schema(**fields):
    return {"properties": {name: {"field_type": kind, "default": default} for name, (kind, default) in fields.items()}}


def configured(project, **keys):
    tests = {"kind": "tests", "path": "site_data/*.xml", "optional": True}
    return project.config({"sources": {"requirements": {"kind": "requirements", "path": FILE, **keys}, "tests": tests}})


def verdicts(project):
    return project.verdicts("requirements")


@pytest.mark.parametrize(
    ("link", "parent"),
    [
        ("R", "R"),
        ("R.dry", "R"),
        ("R.2", "R.2"),
        ("R.2.dry", "R.2"),
        ("R[status == 'a.b']", "R"),
        ("R.dry[[tags[0] == 'x, y']]", "R"),
    ],
)
def test_a_failure_reaches_the_need_that_a_link_names(project, link, parent):
    project.write(FILE, needs_json(need("R"), need("R.2"), need("S", link))).junit(tagged("S", "fail"))
    assert {name for name, verdict in verdicts(project).items() if verdict == "failed"} == {"S", parent}
    assert not project.findings("unknown-link")


def test_a_link_reaches_another_file(project):
    project.write(FILE, needs_json(need("S", "R.dry"), need("T", "SYS-1.2", has_dead_links=True)))
    project.write("site_data/more.json", needs_json(need("R"), need("SYS-1"), need("SYS-1.2")))
    assert [project.items()[name]["fields"]["parents"] for name in "ST"] == ["R", "SYS-1.2"]


def test_only_the_current_version_is_read(project):
    content = needs_json(need("R"))
    content["versions"]["2.0"] = {"needs": {"OLD": need("OLD")}}
    assert list(project.write(FILE, content).items()) == ["R"]
    assert 'its `current_version` is "3"' in project.write(FILE, content | {"current_version": "3"}).refused()


def test_a_project_with_no_needs_is_an_empty_source(project):
    assert project.write(FILE, needs_json() | {"versions": {}}).rule_counts() == {"empty-source": 1}


def test_needs_are_in_the_order_of_their_documents(project):
    lines = {"A": 10, "B": 9}
    project.write(FILE, needs_json(*[need(name, docname="pump", lineno=line) for name, line in lines.items()]))
    assert [(name, each["group"]) for name, each in project.items().items()] == [("B", "pump"), ("A", "pump")]


def test_an_old_file_shows_a_teams_fields_and_no_internal_ones(project):
    internal = {"content_id": "R", "is_need": True, "external_css": "x", "modifications": 0, "implements_back": ["S"]}
    own = need("R", title="Stop…", full_title="Stop safely", description="It stops.", type="req", asil="B", url="")
    shown = project.write(FILE, needs_json(own | internal)).items()["R"]["fields"]
    assert shown == {"title": "Stop safely", "text": "It stops.", "type": "req", "asil": "B"}


def test_the_schema_gives_back_defaults_and_tells_internal_fields(project):
    fields = schema(asil=("extra", "QM"), content=("core", ""), novel=("core", "x"), links=("links", ["R"]))
    project.write(FILE, needs_json(need("R"), {"id": "S", "description": "Ours."}, needs_schema=fields))
    assert project.items()["S"]["fields"] == {"asil": "QM", "description": "Ours.", "parents": "R"}


def test_a_nested_need_is_a_child_unless_the_outer_one_links_to_it(project):
    nested = [need("A", parent_needs=["R"]), need("B", parent_needs=["R"])]
    items = project.write(FILE, needs_json(need("R", "B"), *nested)).items()
    assert (items["R"]["children"], items["B"]["children"]) == (["requirements/A"], ["requirements/R"])


def test_an_external_need_holds_back_its_parent(project):
    external = need("EXT", "R", is_external=True, external_url="https://example.org/x")
    project.write(FILE, needs_json(need("R"), external)).junit(tagged("R"))
    assert verdicts(project) == {"R": "partial", "EXT": "unverified"}


class TestOtherTypesOfLink:
    @pytest.fixture
    def project(self, project):
        needs = [need("R"), need("Q"), need("S", "Q", implements=["R.dry"])]
        return project.write(FILE, needs_json(*needs)).junit(tagged("R"), tagged("Q"), tagged("S", "fail"))

    def test_hold_a_need_back_until_the_config_places_them(self, project):
        assert verdicts(project) == {"R": "partial", "Q": "failed", "S": "failed"}
        assert "may stand for a parent" in project.items()["R"]["reason"]
        (finding,) = project.findings("unread-links")
        assert "`parent_links: [links, implements]`" in finding["message"]

    def test_even_if_they_are_hidden(self, project):
        assert verdicts(configured(project, hide_fields=["implements"]))["R"] == "partial"

    def test_prove_nothing(self, project):
        assert verdicts(project.junit(tagged("S"))) == {"R": "unverified", "Q": "verified", "S": "verified"}

    def test_may_go_both_ways_with_no_error(self, project):
        project.write(FILE, needs_json(need("A", relates=["B"]), need("B", relates=["A", "GONE"])))
        assert not project.findings("link-cycle") + project.findings("unknown-link")

    def test_one_can_take_the_place_of_links(self, project):
        configured(project, fields={"parents": "implements"})
        assert verdicts(project) == {"R": "failed", "Q": "partial", "S": "failed"}

    @pytest.mark.parametrize(
        ("listed", "failed"), [(["links", "implements"], "RQS"), (["implements"], "RS"), (["links"], "QS")]
    )
    def test_once_some_are_listed_the_rest_are_only_shown(self, project, listed, failed):
        configured(project, parent_links=listed)
        assert verdicts(project) == {name: "failed" if name in failed else "verified" for name in "RQS"}
        assert not project.findings("unread-links")

    @pytest.mark.parametrize("keys", [{"parent_links": ["implments"]}, {"fields": {"parents": "implments"}}])
    def test_a_slip_is_refused(self, project, keys):
        assert 'did you mean "implements"?' in configured(project, **keys).refused()

    def test_one_with_the_name_of_a_built_in_field_is_not_that_field(self, project):
        project.write(FILE, needs_json(need("R"), need("S", covers=["R"])))
        assert project.items()["S"]["fields"] == {"own.covers": "R"}
        assert verdicts(project)["R"] == "partial"


class TestResults:
    OUTPUT = "Ours.\n\n**Text**::\n\n   Traceback /home/ann/a.py\n\n**System-out**::\n\n   captured\n"

    def write(self, project, **fields):
        return project.write(FILE, needs_json(need("R"), need("T", "R", **fields)))

    @pytest.mark.parametrize(
        "fields",
        [
            {"result": "failure", "case": "test_one"},
            {"result": "error", "case": "test_one"},
            {"result": "Failed"},
            {"cases": 4, "passed": 3, "failed": 0, "errors": 1.0},
            {"cases": "4", "passed": "0", "failed": "4"},
        ],
    )
    def test_a_failure_outweighs_any_pass(self, project, fields):
        self.write(project, **fields).junit(tagged("R"), tagged("T"), case())
        assert verdicts(project) == {"R": "failed", "T": "failed"}

    def test_a_pass_is_a_note_until_the_runners_own_file_shows_it(self, project):
        self.write(project, result="passed", classname="tests.test_a", case="test_one")
        assert verdicts(project) == {"R": "partial", "T": "partial"}
        assert verdicts(project.junit(case())) == {"R": "verified", "T": "verified"}

    @pytest.mark.parametrize("result", ["skipped", "novel", "An error is shown."])
    def test_any_other_word_is_only_shown(self, project, result):
        assert verdicts(self.write(project, result=result))["T"] == "unverified"

    def test_output_and_paths_are_not_published(self, project):
        self.write(
            project, result="failed", case="a", content=self.OUTPUT, file="/home/ann/j.xml", result_text="captured"
        )
        assert project.items()["T"]["fields"]["text"] == "Ours."
        assert not [word for word in ("/home/ann", "captured") if word in project.ok("export").out]


def test_the_keys_of_a_source_go_on_working(project):
    first = need("R", type="req", type_name="Requirement", owner="Ann", checks="test_a, test_b")
    project.write(FILE, needs_json(first, need("D", type="decision")))
    keys = {"status": "type", "excluded": ["decision"], "group": "type_name", "hide_fields": ["owner"]}
    items = configured(project, fields={"test_names": "checks"}, **keys).items()
    assert items["D"]["verdict"] == "excluded"
    assert (items["R"]["group"], items["R"]["fields"]) == ("Requirement", {"test_names": "test_a\ntest_b"})


def test_a_filter_reads_the_file_as_any_other_tree(project):
    project.write(FILE, needs_json(need("R"), need("S", "R")))
    assert configured(project, records=".versions[].needs[]").items()["S"]["fields"] == {"links": "R"}


@pytest.mark.parametrize(
    ("needs", "message"),
    [
        ([], "no object of `needs`"),
        ({"R": "x"}, 'the need "R" is not an object'),
        ({"R": {"links": [{"a": "b"}]}}, "`links` is not a list of ids"),
        ({"R": {"id": ["R"]}}, "is not a single value"),
    ],
)
def test_a_bad_file_is_refused(project, needs, message):
    assert message in project.write(FILE, {"versions": {"": {"needs": needs}}}).refused()


def test_cut_off_anywhere_it_is_refused(project):
    text = json.dumps(needs_json(need("R"), need("S", "R")))
    for length in range(len(text)):
        assert FILE in project.write(FILE, text[:length]).refused()


PARTS = {"parts": {"dry": {"id": "dry"}, "wet": {"id": "wet"}}}


@pytest.mark.parametrize(
    ("fields", "links", "tag", "reason"),
    [
        (PARTS, ["R.dry"], "S", "some of its parts have none"),
        (PARTS, ["R.dry", "R.wet"], "S", "child is verified"),
        (PARTS, ["R"], "S", "child is verified"),
        (PARTS, ["R.dry"], "S,R", "child is verified"),
        ({"links_back": ["S", "FILTERED"]}, ["R"], "S", "is left out of the file"),
        ({"links_back": ["S"]}, ["R"], "S", "child is verified"),
    ],
)
def test_a_part_with_no_child_or_a_child_that_is_left_out_holds_a_need_back(project, fields, links, tag, reason):
    project.write(FILE, needs_json(need("R", **fields), need("S", *links))).junit(tagged(tag))
    item = project.items("requirements")["R"]
    assert reason in item["reason"]
    assert item["verdict"] == ("verified" if reason == "child is verified" else "partial")
