"""The one-file report as a whole."""

import sys
from datetime import datetime, timedelta, timezone

import pytest

from proofsite.model.published import PublishedRun
from support import REPOSITORY, case, proof, row, task
from support.one_file import COMMIT, HOSTILE, REPO, RUN, Document, awkward, html_of, words
from support.trace import PLATFORMS, UNIT, req, tagged


def test_it_starts_with_the_release_the_commit_and_the_time_in_utc(traced):
    traced.sources({"title": "Pump", "repo_url": REPO}, unit=UNIT).reqs(req("R")).ran()
    run = PublishedRun(datetime(2027, 1, 6, 1, 30, tzinfo=timezone(timedelta(hours=9))), COMMIT)
    header = Document(traced, run=run, release="1.0").page.header
    assert words(header) == f"Pump Release 1.0 Commit {COMMIT} Date 2027-01-05 16:30 UTC"
    assert header.a["href"] == f"{REPO}/commit/{COMMIT}"


def test_local_changes_are_told_at_the_top_and_in_the_margin(project):
    document = Document(project.ledger(row()), run=PublishedRun(RUN.time, COMMIT, modified=True))
    assert "this is not a report of that commit" in words(document.page.header)
    assert f"{COMMIT} with local changes" in document.page.style.string


def test_the_contents_list_every_section_in_order(project):
    page = Document(project.example()).page
    listed = [(link["href"], words(link)) for link in page.select("nav a")]
    assert listed == [(f"#{heading['id']}", words(heading)) for heading in page.select("section > h2")]
    assert len(listed) == 13


def test_every_item_of_the_example_stands_with_its_verdict(project):
    document, items = Document(project.example()), project.export()["items"]
    assert len({item["source"] for item in items}) == 5
    for item in items:
        place = document.around(f"{item['source']}/{item['group']}/{item['id']}")
        assert words(place.select_one(".ps-mark"))[2:] == item["verdict"], item["id"]


def test_text_stays_text_and_nothing_is_loaded(traced):
    page = Document(awkward(traced, environments=2, layers=2), release=HOSTILE).page
    assert page.select("script, img, iframe, [src], [onerror], link:not([href='data:,'])") == []
    assert page.title.string == f"{HOSTILE}, release {HOSTILE}"
    assert words(page.h1) == HOSTILE
    (style,) = page.select("style")
    assert "url(" not in style.string and "@import" not in style.string and style.string.rstrip().endswith("; } }")


def test_a_quote_in_a_name_stays_inside_its_attribute(traced):
    name = 'a" onclick="x'
    flows = {"kind": "validation", "path": "v.json", "id": "id", "layers": [name, "b"], "verdicts": {"verified": name}}
    traced.sources(flows=flows).reqs(req(name), req("R", name, title=f"See `{name}`."))
    page = Document(traced.write("v.json", [{"id": name, name: name, "b": name}])).page
    assert page.select("[onclick]") == []
    assert page.select_one(".ps-band td span[title]")["title"] == name


@pytest.mark.parametrize(
    "field", ["text", "title", "owner", "gate", "test_names", "source", "note", "message", "notes"]
)
def test_a_hidden_field_is_nowhere(traced, field):
    sources = {"plan": {"kind": "plan", "path": "site_data/plan.json"}, "events": {"kind": "ledger", "path": "l.tsv"}}
    evidence = proof(source="secret-source-1") | {"note": "secret-note-1"}
    traced.reqs(req("R", title="secret-title-1", text="secret-text-1", owner="secret-owner-1"))
    traced.plan(task("T", "done", evidence, gate="secret-gate-1", test_names=["secret-test_names-1"]))
    traced.ledger(row(notes="secret-notes-1"), name="l.tsv").ran(case(child='failure message="secret-message-1"'))
    shown = words(Document(traced.sources(unit=UNIT, **sources)).page)
    assert f"secret-{field}-1" in shown
    hidden = Document(traced.sources({"hide_fields": [field]}, unit=UNIT, **sources))
    assert f"secret-{field}-1" not in words(hidden.page) + hidden.html
    assert "The project hides some fields." in hidden.text("-/summary")


def test_other_processes_give_the_same_bytes(traced):
    awkward(traced, environments=9, layers=3)
    script = "import pathlib, sys, support, support.one_file as one; html = one.html_of(support.Folder(pathlib.Path.cwd())); sys.stdout.buffer.write(html.encode())"
    for seed in ("1", "2"):
        settings = {"PYTHONHASHSEED": seed, "PYTHONPATH": str(REPOSITORY / "tests")}
        assert traced.spawn(sys.executable, "-c", script, environment=settings, encoding="utf-8").stdout == html_of(
            traced
        )


def test_its_size_is_linear_when_claims_share_tests_and_each_has_its_own_environment(traced):
    def size(count):
        traced.sources(unit=PLATFORMS).reqs(
            *[req(f"R{n}") for n in range(count)], *[req(f"S{n}", test_names=["test_all.py"]) for n in range(count)]
        )
        traced.ran(*[case("tests.test_all", f"test_{n}") for n in range(count)], on="all")
        for n in range(count):
            traced.ran(tagged(f"R{n}"), on=f"rig{n}")
        return len(html_of(traced))

    assert size(100) * 2.1 > size(200)
