import json
import os

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from proofsite.publish.job import Job
from support import Folder, row
from support.branches import BRANCH, job, merge, published, runs, verdicts


@pytest.mark.verifies("P-31")
@pytest.mark.parametrize("shallow", [True, False])
def test_the_site_follows_a_rollback_and_the_lost_commit_cannot_come_back(team, remote, shallow):
    red = merge(team, row("a", "fail"))
    team.ok("publish")
    green = merge(team, row("a"))
    team.ok("publish")
    team.git("push", "--force", "origin", f"{red}:main")
    job(remote, red, shallow).ok("publish")
    assert "not on that branch" in job(remote, green, shallow).refused("publish")
    assert verdicts(remote) == {"a": "failed"}
    site = published(remote)
    assert f"{red[:7]}, in a rollback from {green[:7]}" in site.text("report/ledger/d/a/", site=".")
    assert f"moved back or rewritten, and no longer has {green[:7]}" in site.text("report/-/changes/", site=".")


def test_an_old_job_in_a_shallow_clone_changes_no_page(team, remote):
    old, new = merge(team, row("a")), merge(team, row("a", "fail"))
    job(remote, new).ok("publish")
    assert "later commit" in job(remote, old).ok("publish").err
    assert verdicts(remote) == {"a": "failed"}


def test_a_late_job_leaves_the_warning_of_a_newer_commit(team, remote):
    merge(team)
    team.ok("publish")
    late, bad = merge(team, row("a")), merge(team, row("a", "nonsense"))
    team.refused("publish")
    job(remote, late).ok("publish")
    assert f"{bad[:7]} could not be reported" in published(remote).read("report/-/stamp.svg")


def test_another_branch_is_refused_until_the_site_is_told_to_follow_it(team, remote):
    merge(team, row("a", "fail"))
    team.ok("publish")
    team.git("switch", "-c", "feature")
    team.ledger(row("a")).commit()
    team.git("push", "origin", "feature")
    assert "the site shows origin/main" in team.refused("publish")
    assert 'no branch "featur"' in team.refused("publish", "--from", "featur")
    assert verdicts(remote) == {"a": "failed"}
    team.ok("publish", "--from", "feature")
    merge(team, row("a", "none"))
    assert "the site shows origin/feature" in team.refused("publish")


def test_a_site_goes_on_when_its_branch_is_renamed(team, remote):
    old = merge(team, row("a"))
    team.ok("publish")
    new = merge(team, row("a", "fail"))
    remote.git("branch", "--move", "main", "trunk")
    for commit in (new, old):
        job(remote, commit).ok("publish")
    assert (verdicts(remote), json.loads(published(remote).read(".proofsite-origin"))["branch"]) == (
        {"a": "failed"},
        "trunk",
    )


def test_pages_in_a_repository_of_their_own_follow_the_branch_of_origin(team, remote, tmp_path):
    pages = Folder(tmp_path / "pages.git")
    pages.git("init", "--bare")
    red, green = merge(team, row("a", "fail")), merge(team, row("a"))
    job(remote, green).ok("publish", "--remote", pages.path)
    assert "later commit" in job(remote, red).ok("publish", "--remote", pages.path).err
    team.git("push", "--force", "origin", f"{red}:main")
    job(remote, red).ok("publish", "--remote", pages.path)
    assert verdicts(pages) == {"a": "failed"}


def test_a_rollback_during_the_build_stops_the_push(team, remote, monkeypatch):
    red = merge(team, row("a", "fail"))
    team.ok("publish")
    merge(team, row("a"))
    update = Job.update

    def slow_update(*arguments):
        remote.git("branch", "--force", "main", red)
        return update(*arguments)

    monkeypatch.setattr(Job, "update", slow_update)
    assert "not on that branch" in team.refused("publish")
    assert verdicts(remote) == {"a": "failed"}


LEVELS = {"id": "verified", "none": "unverified", "fail": "failed"}
DATA = st.dictionaries(st.sampled_from("abc"), st.tuples(st.sampled_from("de"), st.sampled_from([*LEVELS])), min_size=1)
BAD = {"a": ("d", "nonsense")}
# A job or a rollback is of the commit that was made so many commits ago.
EVENTS = st.one_of(
    st.tuples(st.just("commit"), DATA | st.just(BAD)),
    st.tuples(st.just("job"), st.integers(0, 3)),
    st.tuples(st.just("rollback"), st.integers(1, 3)),
)


class Host:
    """A repository whose jobs run whenever they are told to, with what must hold after each."""

    def __init__(self, folder):
        self.remote, self.team = Folder(folder / "remote.git"), Folder(folder / "team")
        self.remote.git("init", "--bare", "--initial-branch=main")
        self.team.commit()
        self.team.git("remote", "add", "origin", self.remote.path)
        self.data, self.addresses, self.tip, self.tip_has_run = {}, set(), "", False

    def commit(self, data):
        self.team.write("number", str(len(self.data)))
        self.tip = merge(self.team, *(row(name, level, domain=group) for name, (group, level) in data.items()))
        self.data[self.tip], self.tip_has_run = data, False

    def rollback(self, age):
        if (commit := self.made(age)) != self.tip:
            self.team.git("reset", "--hard", commit)
            self.team.git("push", "--force", "origin", "HEAD:main")
            self.tip, self.tip_has_run = commit, False

    def made(self, age):
        return list(self.data)[max(-1 - age, -len(self.data))]

    def job(self, age):
        self.run(self.made(age), shallow=bool(age % 2))

    def run(self, commit, shallow):
        result = job(self.remote, commit, shallow).run("publish", "--from", "main")
        is_on_main = commit in self.remote.git("rev-list", "main")
        assert result.code == (0 if is_on_main and self.data[commit] != BAD else 2) or "later commit" in result.err
        # Until there is a site, bad data has none to mark.
        if self.remote.git("branch", "--list", BRANCH):
            self.tip_has_run |= commit == self.tip
            self.check()
        else:
            assert result.code == 2

    def check(self):
        files = set(self.remote.git("ls-tree", "-r", "--name-only", BRANCH).splitlines())
        assert self.addresses <= files
        self.addresses = files
        history = runs(self.remote)
        shown = next(run["commit"] for run in reversed(history) if not run.get("unreported"))
        assert verdicts(self.remote) == {name: LEVELS[level] for name, (_, level) in self.data[shown].items()}
        if self.tip_has_run:
            is_bad = self.data[self.tip] == BAD
            assert (history[-1]["commit"], history[-1].get("unreported", False)) == (self.tip, is_bad)
            assert ("could not be reported" in self.remote.git("show", f"{BRANCH}:report/-/stamp.svg")) == is_bad


@pytest.mark.verifies("P-31")
@settings(max_examples=int(os.environ.get("PROOFSITE_EXAMPLES", "8")))
@given(first=DATA, events=st.lists(EVENTS, min_size=5, max_size=10), last_jobs=st.permutations([None, 1, 2]))
@example(
    first={"a": ("d", "id")}, events=[("job", 0), ("commit", {"b": ("e", "id")}), ("commit", BAD)], last_jobs=[0, 1]
)
def test_in_any_order_of_jobs_the_site_ends_at_the_newest_commit_and_no_address_dies(
    tmp_path_factory, first, events, last_jobs
):
    host = Host(tmp_path_factory.mktemp("host"))
    host.commit(first)
    for name, argument in events:
        getattr(host, name)(argument)
    for age in last_jobs:
        host.run(host.tip if age is None else host.made(age), shallow=True)
