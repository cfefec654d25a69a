"""Search finds an id by each word of the data that its page shows, and by none that is hidden.

Every text of the data is one word that starts with `zq`. Those that must stay private start with `zqhidden`.
"""

import re

import pytest

from support import Folder, row, task
from support.browser import finish_typing
from support.trace import BENCH, req, tagged

pytestmark = pytest.mark.xdist_group("browser")

DATA_WORD = re.compile(r"zq[a-z]+")
LONG = "filler " * 80
EVIDENCE = {"kind": "zqkind", "source": "zqcited", "note": "zqremark", "rig": "zqrig", "owner": "zqhiddenrig"}
# A page shows these beside another id. They are that id's own, and lead to it.
TITLES = {"zqtasktitle": "T1", "zqtoptitle": "TOP", "zqlowtitle": "LOW"}


def write_sources(project):
    first = task(
        "T1",
        "done",
        EVIDENCE,
        title="zqtasktitle",
        tier="zqtier",
        gate="`zqgate`",
        source="zqorigin",
        notes=f"{LONG} zqtasknotes",
        zqcolumn=f"{LONG} zqtaskfield",
        owner="zqhiddenowner",
        test_names=["test_zqnamed", "test_zqmissing"],
        dependencies=["zqneeded"],
        covers=["zqcovered/*"],
        verification="zqmethod",
    )
    project.plan(first, task("zqwaiting", "open", dependencies=["T1"]), title="zqsystem")
    top = req("TOP", title="zqtoptitle", text=f"{LONG} zqtext", status="zqstatus", verification="review")
    low = req("LOW", "TOP", title="zqlowtitle", status="", more={"deep": "zqnested", "owner": "zqhiddennested"})
    project.write(
        "reqs.json",
        [top, low, req("zqchild", "LOW", status="", test_names=["zqhiddentest"], covers=["zqhiddenglob/*"])],
    )
    project.ledger(
        row("E1", pipeline="zqpipeline", notes=f"{LONG} zqnotes key=zqpair owner=zqhiddenpair", extra="zqextra"),
        row("zqwitness", pipeline="zqshared"),
        row("E3", "pipeline", notes="shared=zqshared"),
        row("E2", "fail", domain="zqdomain", extra="zqfirstrow"),
        row("E2", "id", domain="zqdomain", extra="zqsecondrow"),
    )
    project.write(
        "bench.csv", "id,result,where,reading,owner\nB1,pass,zqlab,zqhigh,zqhiddencell\nB1,fail,zqfield,zqlow,\n"
    )
    scene = {"id": "V1", "title": "zqscene", "zqlayer": "zqword", "real": "ok", "log": "zqlog password=zqhiddensecret"}
    project.write("scenes.json", [scene])
    failure = (
        '<testcase classname="zqclass" name="test_zqnamed" file="zqfile.py"><failure message="zqmessage"/></testcase>'
    )
    project.write(
        "results/zqboard/zqresults.xml",
        f'<testsuite name="zqsuite">{failure}{tagged("LOW", name="test_zqtagged")}</testsuite>',
    )


@pytest.fixture(scope="module")
def site(team, tmp_path_factory):
    project = Folder(tmp_path_factory.mktemp("every_field"))
    write_sources(project)
    layers = {"id": "id", "title": "title", "layers": ["zqlayer", "real"], "verdicts": {"verified": ["ok", "zqword"]}}
    sources = {
        "plan": {"kind": "plan", "path": "site_data/plan.json", "label": "zqlabel"},
        "reqs": {"kind": "requirements", "path": "reqs.json", "hide_fields": ["test_names", "covers"]},
        "events": {"kind": "ledger", "path": "site_data/live.tsv"},
        "bench": BENCH | {"environment": "where"},
        "scenes": {"kind": "validation", "path": "scenes.json", "per_run": True, **layers},
        "unit": {"kind": "tests", "path": "results/{env}/*.xml"},
    }
    waiver = {"rule": "failed", "source": "events", "id": "E2", "reason": "zqwaiver", "until": "2999-01-01"}
    project.config({"sources": sources, "hide_fields": ["owner"], "waivers": [waiver]})
    project.ok("record", "TOP", "--by", "zqsigner", "--note", "zqsigned")
    project.ok("build", "--site-dir", team.path / "every_field")
    return project.export()["items"]


def test_each_word_on_the_page_of_an_id_finds_that_id(visit, team, site):
    ids_by_word = {}
    for item in site:
        article = team.page(item["url"], "every_field").article
        for neighbours in article.select(".ps-stepper"):
            neighbours.decompose()
        for word in DATA_WORD.findall(article.get_text(" ")):
            ids_by_word.setdefault(word, set()).add(TITLES.get(word, item["id"]))
    assert {"zqtasknotes", "zqtext", "zqwaiver", "zqsecondrow", "zqlow", "zqlog", "zqmessage", "zqsigned"} < {
        *ids_by_word
    }
    page, missed = visit("../every_field/report/"), {}
    for word, ids in ids_by_word.items():
        page.get_by_label("Search").fill(word)
        hits = finish_typing(page)
        if lost := ids - set(hits.locator("> b").all_inner_texts()):
            missed[word] = lost
        assert hits.filter(has_not=page.locator("mark")).count() == 0, word
    assert missed == {}


def test_what_is_hidden_is_in_no_index(visit, team, site):
    page = visit("../every_field/report/")
    page.get_by_label("Search").fill("zqhidden")
    assert finish_typing(page).count() == 0
    assert [name for name, content in team.files("every_field/report/-").items() if b"zqhidden" in content] == []
