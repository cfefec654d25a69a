import base64
import json
from http.server import SimpleHTTPRequestHandler

import pytest

from support import Folder, row, served
from support.runs import rebuild
from support.stored import SAMPLES


def test_an_earlier_report_comes_from_a_folder_a_file_a_git_ref_or_a_url(project):
    rebuild(project.ledger(row()))
    project.git("init", "--initial-branch=pages", "site")
    project.git("-C", "site", "add", "report/report.json")
    project.git("-C", "site", "commit", "-m", "Pages")
    project.commit()
    project.git("fetch", "./site", "pages:pages")
    project.ledger(row(level="none"))
    with served(project.path) as url:
        for place in ("site", "site/report/report.json", "pages", f"{url}/site", f"{url}/site/report/report.json"):
            assert "Weakened (1)" in project.ok("diff", place).out
        assert "cannot be fetched" in project.refused("diff", f"{url}/nowhere/")


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda text: text[:200], "not a whole proofsite report"),
        (lambda text: text.replace('"format":2', '"format":3', 1), "format 3"),
        (lambda text: text.replace("report/ledger/d/a/", "report/../../escape/"), "not an address inside a site"),
        (
            lambda text: text.replace(
                '"trails":[]', '"trails":[{"source":"s","group":"g","id":"i","steps":[{"run":9}]}]'
            ),
            "a run",
        ),
        (
            lambda text: text.replace(
                '"trails":[]', '"trails":[{"source":"s","group":"g","id":"i","steps":[{"run":0}]}]'
            ),
            "a step",
        ),
    ],
)
def test_history_is_never_reset_silently(project, damage, message):
    rebuild(project.ledger(row()))
    project.write("old.json", damage(project.read("site/report/report.json")))
    assert message in project.refused("build", "--previous", "old.json")
    assert "no file, folder or git ref" in project.refused("build", "--previous", "typo")


@pytest.mark.verifies("P-29")
def test_a_stored_report_and_config_of_format_1_open_whole(project):
    samples = SAMPLES / "1"
    for path in samples.iterdir():
        project.write(path.name, path.read_bytes())
    stored = json.loads(project.read("report.json"))["history"]
    project.ok("build", "--previous", "report.json")
    carried = json.loads(project.read("site/report/report.json"))["history"]
    assert carried["runs"][: len(stored["runs"])] == stored["runs"]
    assert (carried["trails"], carried["lost_groups"]) == (stored["trails"], stored["lost_groups"])
    assert all(stored[key] for key in ("trails", "lost_groups", "dormant_findings", "pages"))


def test_a_report_with_a_kind_from_a_later_release_is_refused(project):
    project.write("old.json", project.ledger(row()).ok("export").out.replace('"kind": "ledger"', '"kind": "risks"'))
    assert 'unknown kind "risks"; upgrade' in project.refused("diff", "old.json")


def test_a_failure_that_a_stored_report_of_format_1_holds_is_still_held(project):
    for path in (SAMPLES / "1-gates").iterdir():
        project.write(path.name, path.read_bytes())
    stored, now = json.loads(project.read("report.json")), project.export("--previous", "report.json")
    assert [item["verdict"] for item in stored["items"]] == ["failed", "unverified"]
    # A reason is made anew in each run, and its words may change.
    for item in stored["items"]:
        del item["reason"]
    assert [{key: new[key] for key in old} for new, old in zip(now["items"], stored["items"], strict=True)] == stored[
        "items"
    ]
    assert now["history"] == stored["history"]


class Guarded(SimpleHTTPRequestHandler):
    """Wants a login under /site/, sends /moved/ on to there, and repeats each request in its errors."""

    def do_GET(self):
        if self.path.startswith("/moved/"):
            self.send_response(302)
            self.send_header("Location", self.path.replace("/moved/", "/site/"))
            self.end_headers()
        elif self.headers["Authorization"] == f"Basic {base64.b64encode(b'ci:SECRET/1').decode()}":
            super().do_GET()
        else:
            self.send_error(401, self.path)

    def log_message(self, *arguments):
        pass


def test_a_login_in_an_address_is_sent_but_never_shown_or_passed_on(project):
    rebuild(project.ledger(row()))
    project.ledger(row(level="none")).write("site/bad.json", "{")
    with served(project.path, Guarded) as url:
        login = url.replace("//", "//ci:SECRET%2F1@")
        printed = project.ok("diff", f"{login}/site?token=SECRET").out
        assert "Weakened (1)" in printed
        moved = project.refused("check", "--against", f"{login}/moved/?token=SECRET")
        assert moved.startswith(f"{url}/moved/report/report.json: it cannot be fetched (HTTP 401")
        printed += moved + project.refused("build", "--previous", f"{login}/site/bad.json?token=SECRET")
        printed += project.refused("diff", f"{login}/site?token=a SECRET")
    assert "SECRET" not in printed


@pytest.mark.parametrize(
    "address",
    [
        "https://ci:SECRET@[HOST]/x",
        "http://ci:SECRET@127.0.0.1:port/x",
        "http://?token=SECRET",
        "htps://ci:SECRET@127.0.0.1/x",
        "ci:SECRET@127.0.0.1/x",
        "127.0.0.1/x?token=" + "SECRET" * 99,
    ],
)
def test_a_malformed_address_is_refused_without_its_secret(project, address):
    project.write("old.json", project.ledger(row()).ok("export").out)
    assert "SECRET" not in project.refused("check", "--against", address)
    assert "SECRET" not in project.refused("diff", "old.json", "--site-url", address)


def test_a_diff_links_to_the_site_without_its_secret(project):
    address = "https://ci:SECRET@pages.example.com/t/?token=SECRET"
    project.write("old.json", project.ledger(row()).export() | {"site_url": address}).ledger(row(level="none"))
    for options in ([], ["--site-url", address]):
        assert "(https://pages.example.com/t/report/ledger/d/a/)" in project.ok("diff", "old.json", *options).out


@pytest.mark.verifies("P-29")
def test_a_stored_project_of_format_2_goes_on_from_its_report(project):
    for name, content in Folder(SAMPLES / "2").files().items():
        project.write(name, content)
    stored, now = json.loads(project.read("pages/report/report.json")), project.export("--previous", "pages")
    assert now["history"]["runs"][: len(stored["history"]["runs"])] == stored["history"]["runs"]
    assert [(item["id"], item["verdict"]) for item in now["items"]] == [
        (item["id"], item["verdict"]) for item in stored["items"]
    ]
