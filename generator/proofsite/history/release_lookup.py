"""Finding `release:NAME` on the pages branches that a clone has."""

from collections.abc import Sequence

import msgspec

from proofsite.files.git import Git
from proofsite.model.addresses import folder_of
from proofsite.model.branch_files import ORIGIN_FILE, RELEASE_FILE, Origin, is_release_name, release_file
from proofsite.model.problems import refusal
from proofsite.model.wording import listed

PREFIX = "release:"


def release_report(where: str, git: Git) -> str:
    """Return what git calls the report.json of a release. Of several with that name, it is this project's."""
    name = where.removeprefix(PREFIX)
    refs = _refs_with(release_file(name, RELEASE_FILE), git) if is_release_name(name) else {}
    if not refs:
        remedy = "correct its name, or fetch the pages branch, as `git fetch origin` does in a whole clone"
        raise refusal(where, "no branch of this clone has that release", remedy)
    folder = git.prefix().removesuffix("/")
    own = [ref for ref in refs if _project_folder(ref, git) == folder]
    # With one pages branch and another folder, the project has moved.
    candidates = own or list(refs)
    if not own and git.ask("cat-file", "-e", f"HEAD:{_origin(candidates[0], git).project}") is not None:
        raise refusal(where, f"only another project has that release, on {candidates[0]}", "correct its name")
    if len({refs[ref] for ref in candidates}) > 1:
        problem = f"{listed(candidates)} have different releases of that name"
        raise refusal(where, problem, "check one out, and give the path of its report.json")
    return f"{candidates[0]}:{release_file(name, 'report.json')}"


def _refs_with(path: str, git: Git) -> dict[str, str]:
    """Return each branch that has a file, with the hash of that file."""
    refs: Sequence[str] = (git.ask("for-each-ref", "--format=%(refname)", "refs/remotes", "refs/heads") or "").split()
    questions = "".join(f"{ref}:{path}\n" for ref in refs).encode()
    answers = git.run("cat-file", "--batch-check=%(objectname)", stdin=questions).stdout.decode().splitlines()
    return {ref: answer for ref, answer in zip(refs, answers, strict=False) if not answer.endswith(" missing")}


def _origin(ref: str, git: Git) -> Origin:
    try:
        return msgspec.json.decode(git.run("cat-file", "blob", f"{ref}:{ORIGIN_FILE}").stdout, type=Origin)
    except msgspec.MsgspecError:
        return Origin("proofsite.yml")


def _project_folder(ref: str, git: Git) -> str:
    return folder_of(_origin(ref, git).project)
