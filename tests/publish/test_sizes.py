import gzip

import pytest

from proofsite.model import addresses
from proofsite.publish import sizes
from support import row, served
from support.branches import BRANCH, merge, published

# Above the largest file of the theme.
LIMIT = 1_100_000


@pytest.fixture
def small_limit(monkeypatch):
    monkeypatch.setattr(addresses, "LARGEST_FILE", LIMIT)


def wordy(level):
    return [row(f"e{number}", level, notes=f"{number} " + "é word " * 4000) for number in range(40)]


def test_no_pushed_file_passes_the_limit_and_the_report_is_still_read_whole(team, remote, small_limit):
    merge(team, *wordy("id"))
    team.ok("publish", "--release", "1.0")
    site = published(remote)
    files = site.files()
    assert max(map(len, files.values())) <= LIMIT
    assert {"report/report.json.2", "report/-/words.2.js", "releases/1.0/report.json.2"} <= files.keys()
    assert b"e39" in gzip.decompress(files["releases/1.0/index.html.gz"])
    merge(team, *wordy("none"))
    with served(site.path) as url:
        for earlier in (f"origin/{BRANCH}", "release:1.0", site.path, f"{url}/"):
            assert "Weakened (40)" in team.ok("diff", earlier).out
    site.write("report/report.json.2", files["report/report.json.2"].replace(b"word", b"ward"))
    assert "not all of one run" in team.refused("diff", site.path)
    (site.path / "report/report.json.2").unlink()
    assert "report.json.2" in team.refused("diff", site.path)

    merge(team, row("a", "nonsense"))
    team.refused("publish")
    merge(team, row("a"))
    team.ok("publish")
    assert not published(remote).has("report/report.json.1")


def test_a_large_file_of_the_docs_is_refused_by_name_and_marks_the_site(team, remote, small_limit):
    team.ok("publish")
    merge(team.write("docs_src/film.mp4", bytes(LIMIT + 1)))
    assert "film.mp4: it has 1 MB" in team.refused("publish")
    assert "could not" in published(remote).read("report/-/stamp.svg")


@pytest.mark.parametrize(
    ("megabytes", "entries", "url", "hosts"),
    [
        (79, 1000, "https://git.example.com/r", []),
        (80, 1000, "https://git.example.com/r", ["self-managed GitLab"]),
        (800, 1000, "git@github.com:o/r", []),
        (820, 300_000, "git@github.com:o/r", ["GitHub Pages"]),
        (500, 160_000, "https://gitlab.com/o/r", ["files and folders, and GitLab.com"]),
        (900, 1000, "/srv/r.git", ["GitHub Pages", "self-managed GitLab"]),
    ],
)
def test_a_warning_comes_before_the_limit_of_the_likely_host(monkeypatch, megabytes, entries, url, hosts):
    for name in ("GITHUB_ACTIONS", "GITLAB_CI"):
        monkeypatch.delenv(name, raising=False)
    warnings = sizes.warnings_about(megabytes << 20, entries, url)
    assert all(host in warning for host, warning in zip(hosts, warnings, strict=True))


def test_publish_warns_and_counts_the_files_that_it_keeps(team, monkeypatch):
    monkeypatch.setattr(sizes, "_limits_of", lambda url: [sizes.Limit("the host", 8 << 20)])
    assert "warning" not in team.ok("publish").err
    merge(team, *[row(f"e{number}", notes="word " * 10_000) for number in range(20)])
    team.ok("publish", "--release", "1.0")
    team.ok("publish", "--release", "1.1")
    merge(team, row("a"))
    assert "and the host serves up to 8 MB" in team.ok("publish").err
