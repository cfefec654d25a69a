"""The one-file report of a project, and a project that is hard to print."""

from collections import Counter
from datetime import UTC, date, datetime

from bs4 import BeautifulSoup

from proofsite import pipeline
from proofsite.history.loading import load_published
from proofsite.model.published import PublishedRun
from proofsite.pages.one_file.document import one_file
from support import case, row
from support.trace import PLATFORMS, req, tagged

COMMIT = "0123456789abcdef0123456789abcdef01234567"
RUN = PublishedRun(datetime(2027, 1, 5, 9, 30, tzinfo=UTC), COMMIT)
REPO = "https://github.com/example/team"
HOSTILE = '</style><script>alert(1)</script> | `a "b" <img src=x onerror=alert(1)> &amp;'
LONG_WORD = "Unbroken" * 40
AWKWARD_IDS = ["Same", "same", "a b", "a%20b", "100%", "要件 1", "x/y", "t[a-'b']{|}^\\", "a:~:text=b", "top", HOSTILE]


def html_of(project, run=RUN, release="", previous=""):
    inputs = pipeline.read_inputs(pipeline.open_project(project.path))
    earlier = load_published(str(project.path / previous), project.path) if previous else None
    report = pipeline.full_report(inputs, date(2027, 1, 5), earlier, is_stored=False).report
    return one_file(inputs.project, report, run, date(2027, 1, 5), release)


class Document:
    def __init__(self, project, **options):
        self.html = html_of(project, **options)
        self.page = BeautifulSoup(self.html, "html.parser")
        # Whatever a test is about, no anchor may be repeated and no link dead.
        anchors = Counter(tag["id"] for tag in self.page.select("[id]"))
        assert [anchor for anchor, count in anchors.items() if count > 1] == []
        assert {link["href"][1:] for link in self.page.select("a[href^='#']")} <= set(anchors)

    def around(self, anchor):
        """The claim, row or section that has an anchor."""
        return self.page.find(id=anchor).find_parent(["article", "tr", "section"])

    def text(self, anchor):
        return words(self.around(anchor))

    def rows(self, anchor):
        return [[words(cell) for cell in each.select("th, td")] for each in self.around(anchor).select("tbody tr")]


def words(tag):
    for each in tag.select("br, td, th, dt, dd, div, p, pre, li"):
        each.insert_before(" ")
    return " ".join(tag.get_text().split())


def awkward(traced, environments=30, layers=25):
    """Odd ids and text everywhere, a deep tree, and more environments and layers than fit side by side."""
    names = [f"layer {n}" for n in range(layers)]
    flows = {"kind": "validation", "path": "flows.json", "id": "id", "layers": names}
    flows["verdicts"] = {"verified": "pass", "failed": "fail"}
    waiver = {"rule": "failed", "source": "flows", "reason": f"{HOSTILE} {LONG_WORD}", "until": "2027-06-30"}
    more = {"title": HOSTILE, "repo_url": REPO, "waivers": [waiver]}
    traced.sources(more, unit=PLATFORMS, events={"kind": "ledger", "path": "live.tsv"}, flows=flows)
    chain = [req(f"D{n}", *[f"D{n - 1}"] * (n > 0), title="Goes one level deeper") for n in range(9)]
    odd = req(LONG_WORD, title=LONG_WORD, text=f"{HOSTILE}\n\n```\n{LONG_WORD}\n```", **{LONG_WORD: LONG_WORD})
    foreign = req("R", title="ドアは一つだけ開く · الباب يفتح مرة واحدة · Дверь открывается", status=HOSTILE)
    traced.reqs(*chain, odd, foreign, *[req(f"S{n}", test_names=["test_many.py"]) for n in range(3)])
    traced.ledger(*[row(id, notes=LONG_WORD) for id in AWKWARD_IDS], row("top", domain="e"), name="live.tsv")
    traced.write("flows.json", [{"id": word, **dict.fromkeys(names, word)} for word in ("pass", "fail")])
    failure = case(name=LONG_WORD, child=f'failure message="&lt;script&gt;{LONG_WORD}"')
    traced.ran(failure, *[case("tests.test_many", f"test_{n}") for n in range(12)], on=LONG_WORD[:70], file="more")
    for n in range(environments):
        traced.ran(tagged("D8"), tagged("R", "fail" if n == 7 else "pass"), on=f"ubuntu-22.04-py3.{n}")
    return traced
