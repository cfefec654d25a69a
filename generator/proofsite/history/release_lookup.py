"""Finding `release:NAME` on the pages branches that a clone has."""

import gzip

import msgspec

from proofsite.config.project import CONFIG_FILE, signs_of_project
from proofsite.files.git import Git
from proofsite.model.addresses import folder_of, natural_order
from proofsite.model.branch_files import ORIGIN_FILE, RELEASE_FILE, RELEASES, Origin, is_release_name, release_file
from proofsite.model.problems import choose_from, refusal
from proofsite.model.wording import listed

PREFIX = "release:"


def release_folder(where: str, git: Git) -> str:
    """Return what git calls the folder of a release. Of several with that name, it is this project's."""
    name = where.removeprefix(PREFIX)
    refs = _refs_with(release_file(name, RELEASE_FILE), git) if is_release_name(name) else {}
    if not refs:
        remedy = "fetch the pages branch, as `git fetch origin` does in a whole clone"
        if known := _names(git):
            remedy = f"{choose_from(name, known)}; if it is new, run `git fetch`"
        raise refusal(where, "no branch of this clone has that release", remedy)
    folder = git.prefix().removesuffix("/")
    projects = {ref: _project_of(ref, git) for ref in refs}
    candidates = [ref for ref in refs if folder_of(projects[ref]) == folder]
    # A project that is no longer in its folder may have moved to this one.
    candidates = candidates or [ref for ref in refs if not _exists(projects[ref], git)]
    if not candidates:
        raise refusal(where, f"only another project has that release, on {listed(list(refs))}", "correct its name")
    if len({refs[ref] for ref in candidates}) > 1:
        problem = f"{listed(candidates)} have different releases of that name"
        raise refusal(where, problem, "check one out, and give the path of its report.json")
    return f"{candidates[0]}:{RELEASES}/{name}"


def frozen_report(name: str, git: Git) -> bytes:
    """Return the one-file report of a release, as it was frozen."""
    folder = release_folder(PREFIX + name, git)
    if git.has(f"{folder}/index.html.gz"):
        return gzip.decompress(git.must("cat-file", "blob", f"{folder}/index.html.gz"))
    return git.must("cat-file", "blob", f"{folder}/index.html")


def _names(git: Git) -> list[str]:
    """Return the name of every release that the clone has."""
    folders = [
        git.ask("ls-tree", "--full-tree", "--name-only", f"{ref}:{RELEASES}") or ""
        for ref in _refs_with(ORIGIN_FILE, git)
    ]
    return sorted({name for listing in folders for name in listing.split()}, key=natural_order)


def _refs_with(path: str, git: Git) -> dict[str, str]:
    """Return each branch that has a file, with the hash of that file."""
    refs = (git.ask("for-each-ref", "--format=%(refname)", "refs/remotes", "refs/heads") or "").split()
    questions = "".join(f"{ref}:{path}\n" for ref in refs).encode()
    answers = git.run("cat-file", "--batch-check=%(objectname)", stdin=questions).stdout.decode().splitlines()
    return {ref: answer for ref, answer in zip(refs, answers, strict=False) if not answer.endswith(" missing")}


def _project_of(ref: str, git: Git) -> str:
    try:
        return msgspec.json.decode(git.run("cat-file", "blob", f"{ref}:{ORIGIN_FILE}").stdout, type=Origin).project
    except msgspec.MsgspecError:
        return git.prefix() + CONFIG_FILE


def _exists(project: str, git: Git) -> bool:
    return any(git.has(f"HEAD:{path}") for path in signs_of_project(project))
