"""What pages in git say, and that they merge as their data does."""

import copy
import os

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from support import Folder, case, ledger, proof, row, task
from support.records import SOURCES, claim

PAGES = "docs_src/report"
SITE = "https://pages.example.com/r/"
FILES = {
    "events": {"kind": "ledger", "path": "site_data/live.tsv"},
    "plan": {"kind": "plan", "path": "site_data/plan.json"},
    "needs": {"kind": "requirements", "path": "site_data/needs.yml"},
    "scenes": {"kind": "validation", "path": "site_data/scenes.json"},
}
# Each is one edit of one item. A link may be to any of the first six ids of a source.
EDITS = {
    "events": [
        {"live_level": "fail"},
        {"live_level": "id", "pipeline": "q"},
        {"live_level": "pipeline", "notes": "shared=q"},
        {"verifies": "T1"},
        {"verifies": "R2"},
    ],
    "plan": [
        {"state": "done", "evidence": [proof()]},
        {"state": "cancelled"},
        {"title": "Another title", "gate": "A new gate"},
        {"dependencies": ["T0", "T4"]},
        {"parents": ["R1"]},
        {"state": "done", "test_names": ["e2"]},
    ],
    "needs": [{"title": "Reworded"}, {"parents": "R0"}, {"evidence": [proof()]}, {"test_names": "e1"}],
    "scenes": [
        {"mockRuntimeStatus": "mock-runtime-fail"},
        {"title": "Named"},
        {"pseudoProdStatus": "pseudo-prod-pass"},
    ],
}


def start(has_links):
    data = {
        "events": [row(f"e{n}", "none", domain="zd"[n // 3], verifies="") for n in range(6)],
        "plan": [task(f"T{n}", "open", title="A task") for n in range(6)],
        "needs": [{"id": f"R{n}", "title": "A need", "group": "zd"[n // 3], "text": "It shall."} for n in range(6)],
        "scenes": [{"id": f"s{n}", "mockRuntimeStatus": "mock-runtime-pass", "note": "-"} for n in range(6)],
    }
    if has_links:
        data["needs"].append({"id": "child", "group": "d", "parents": "R5"})
    return data


def committed(project, data):
    project.ledger(*data["events"]).plan(*data["plan"], title="A system").write("site_data/scenes.json", data["scenes"])
    project.write("site_data/needs.yml", yaml.safe_dump(data["needs"], sort_keys=False)).ok("generate")
    return project.commit()


def edited(data, source, position, edit, name):
    data = copy.deepcopy(data)
    items = data[source]
    if edit == "remove":
        del items[position]
    elif edit == "add":
        items.insert(position, items[position] | {"id": name})
    else:
        items[position] |= edit
    return data


def edits_of(source, has_links):
    links = {"verifies", "parents", "test_names"}
    edits = [edit for edit in EDITS[source] if has_links or links.isdisjoint(edit)]
    return st.tuples(st.just(source), st.integers(0, 5), st.sampled_from([*edits, "add", "remove"]))


@pytest.mark.verifies("P-33")
@settings(max_examples=int(os.environ.get("PROOFSITE_EXAMPLES", "30")))
@given(st.data(), st.booleans(), st.booleans())
def test_if_the_data_of_two_branches_merges_so_do_their_pages_and_the_result_is_in_sync(
    tmp_path_factory, draw, has_links, has_a_run
):
    ours = draw.draw(st.sampled_from([*EDITS]).flatmap(lambda source: edits_of(source, has_links)))
    others = st.sampled_from([ours[0], ours[0], *EDITS]).flatmap(lambda source: edits_of(source, has_links))
    theirs = draw.draw(others.filter(lambda edit: edit[:2] != ours[:2]))
    project, data = Folder(tmp_path_factory.mktemp("merge")), start(has_links)
    base = committed(project.config({"sources": FILES | ({"rig": SOURCES["rig"]} if has_a_run else {})}), data)
    other = committed(project, edited(data, *theirs, "theirs"))
    project.git("switch", "--detach", base)
    committed(project, edited(data, *ours, "ours"))
    changed = project.git("diff", "--name-only", base, "--", PAGES).split()
    assert len(changed) <= 2, "one row changes its own page and its group's"
    project.spawn("git", "-c", "user.name=Test", "-c", "user.email=test@example.com", "merge", other)
    conflicts = project.git("diff", "--name-only", "--diff-filter=U")
    if "site_data/" not in conflicts:
        assert conflicts == ""
        project.ok("check", "--only", "sync")


def test_rows_that_are_neighbours_only_on_their_page_merge(project):
    def generated(*levels):
        rows = [row(f"e{number}", level, domain="de"[number % 2]) for number, level in enumerate(levels)]
        project.ledger(*rows).ok("generate")
        return project.commit()

    base, other = generated("none", "none", "none"), generated("id", "none", "none")
    project.git("switch", "--detach", base)
    generated("none", "none", "fail")
    project.git("merge", other)
    project.ok("check", "--only", "sync")


def junit_of(*names):
    return "<testsuite>\n" + "".join(f"{case('c', name)}\n" for name in names) + "</testsuite>"


@pytest.mark.parametrize(
    ("source", "write"),
    [
        ({"kind": "ledger", "catalog": "all.csv"}, lambda *names: ledger(*map(row, names))),
        ({"kind": "tests", "per_run": False}, junit_of),
    ],
)
def test_rows_that_are_added_far_apart_merge_however_the_site_orders_them(project, source, write):
    def generated(*names):
        project.write(name, write(*names)).ok("generate")
        return project.commit()

    name = "rows.tsv" if source["kind"] == "ledger" else "rows.xml"
    project.config({"sources": {"s": {"path": name, **source}}})
    project.write("all.csv", "domain,id\n" + "".join(f"d,{letter}\n" for letter in "abcdef"))
    first, last = ("b", "e") if source["kind"] == "ledger" else ("x", "y")
    base, other = generated(*"acdf"), generated("a", first, *"cdf")
    project.git("switch", "--detach", base)
    generated(*"acd", last, "f")
    project.git("merge", other)
    project.ok("check", "--only", "sync")


def test_a_first_row_for_a_name_that_a_claim_has_changes_no_claims_page(project):
    project.config({"sources": {name: FILES[name] for name in ("plan", "events")}})
    project.plan(task("A", "done", proof()), task("B", test_names=["b"])).ledger(row("a")).ok("generate")
    before = project.files(f"{PAGES}/plan")
    project.ledger(row("a"), row("b")).ok("generate")
    assert project.files(f"{PAGES}/plan") == before


def test_neither_a_basis_nor_an_open_task_gives_away_what_a_run_decides(project):
    project.config({"sources": {"plan": FILES["plan"], "later": FILES["needs"] | {"per_run": True}}})
    project.plan(task("A", "done", proof()), task("B", "open"))
    project.write("README.md", "<!-- proofsite: table plan columns=id,verdict,basis -->\n<!-- /proofsite -->\n").ok(
        "generate"
    )
    assert project.read("README.md").count("| ◌ decided on the site | ◌ |") == 2


@pytest.mark.parametrize("mode", [True, "all"])
def test_no_page_or_region_states_a_verdict_that_a_run_will_decide(rig, mode):
    sources = SOURCES | {"needs": FILES["needs"], "events": FILES["events"]}
    rig.recorded().config({"sources": sources, "site_url": SITE, "commit_pages": mode})
    rig.write("site_data/needs.yml", yaml.safe_dump([{"id": "R", "evidence": [proof()]}, {"id": "Q", "parents": "R"}]))
    regions = "It is <!-- proofsite: link plan A --><!-- /proofsite -->\n\n<!-- proofsite: table needs -->\n<!-- /proofsite -->\n"
    rig.ledger(row("e", "none", verifies="R")).write("README.md", regions).ok("generate")
    page = rig.read(f"{PAGES}/plan/s1/a.md")
    assert f'<a href="{SITE}report/plan/s1/a/">the site</a>' in page
    assert "## On record\n\n- Record · 20" in page
    pages = {name: text.decode() for name, text in rig.files(PAGES).items() if name.startswith(("plan/", "needs/"))}
    pages["README.md"] = rig.read("README.md")
    for name, text in pages.items():
        # The legend of a source says what each verdict means, and a row's own verdict is no run's to decide.
        text = text.partition("## What counts")[0].partition("## How a requirement")[0].replace("○ none [e]", "")
        assert not set(text) & set("✓◐○✗█░"), name
    assert "✓" not in rig.read(f"{PAGES}/events/d/e.md")


def test_a_claim_with_only_its_own_evidence_has_its_verdict_until_claims_are_linked(project):
    project.config({"sources": {"plan": FILES["plan"]}}).plan(task("A", "done", proof()), task("B")).ok("generate")
    assert "**✓ verified** on the plan's word" in project.read(f"{PAGES}/plan/s1/a.md")
    project.plan(task("A", "done", proof()), task("B", parents=["A"])).ok("generate")
    assert "✓" not in project.read(f"{PAGES}/plan/s1/a.md") + project.read(f"{PAGES}/plan/s1/index.md")


def test_totals_and_findings_are_committed_only_with_all(project):
    project.ledger(row("a"), row("b", "fail")).ok("generate")
    assert not any(b"1 of 2" in page or b"Findings\n" in page for page in project.files(PAGES).values())
    project.config("commit_pages: all").ok("generate")
    assert "1 of 2 ids are verified" in project.read(f"{PAGES}/index.md")
    assert project.has(f"{PAGES}/-/findings/index.md")


def test_a_record_lapses_in_git_by_its_own_claim_and_not_by_a_parent(rig):
    def page(parent, own):
        rig.plan(task("P", "open", title=parent), claim(title=own, parents=["P"])).ok("generate")
        return rig.read(f"{PAGES}/plan/s1/a.md")

    page("Parent", "Opens")
    rig.recorded()
    assert page("Parent", "Opens") == page("Another parent", "Opens")
    assert "passed, and has lapsed: its title changed\n" in page("Another parent", "Shuts")
