"""The CI workflow that `init --ci` writes."""

import json
import re
import shlex
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from proofsite.config.project import DATA_FOLDER, Project
from proofsite.config.words import yaml_list
from proofsite.files import receipts
from proofsite.files.environment_paths import as_glob
from proofsite.files.git import Git
from proofsite.model.problems import refusal
from proofsite.model.web_addresses import has_web_scheme, without_user_info

_FILES = {"github": ".github/workflows/proofsite.yml", "gitlab": ".gitlab-ci.yml"}


@dataclass(frozen=True)
class Workflow:
    """A workflow for one host, and where it installs proofsite from."""

    host: str
    git_url: str
    commit: str

    @property
    def file(self) -> str:
        """Where the host looks for it."""
        return _FILES[self.host]

    def filled_in(self, template: str, project: Project, new_per_run_paths: Sequence[str]) -> str:
        """Return the host's template with its blanks filled in."""
        if has_web_scheme(self.git_url) and without_user_info(self.git_url) != self.git_url:
            remedy = "leave it out, and give git its login from a secret of your CI"
            raise refusal("--git-url", "it has a user name or token, which the workflow would put in git", remedy)
        folders = [*_per_run_folders(project, new_per_run_paths), receipts.FOLDER]
        values = {
            '"@GIT_URL@"': json.dumps(self.git_url),
            '"@COMMIT@"': json.dumps(self.commit),
            '"@BRANCH@"': json.dumps(_default_branch(project)),
            "@FOLDERS_IN_SHELL@": " ".join(map(_shell_word, folders)),
            '["@FOLDERS@"]': yaml_list(folders),
        }
        # All in one pass, so that no value is taken for a blank.
        blanks = "|".join(map(re.escape, values))
        return re.sub(blanks, lambda blank: values[blank[0]], template)

    def advice(self, project: Project) -> list[str]:
        """Return what is left for the user to do."""
        if (project.root / self.file).exists():
            return [f"To see the new workflow, move {self.file} aside and run this again."]
        if not (self.git_url and self.commit):
            return [f"Fill in PROOFSITE_GIT_URL and PROOFSITE_COMMIT in {self.file}."]
        return []


def _default_branch(project: Project) -> str:
    git = Git(project.root)
    branch = git.ask("symbolic-ref", "--short", "refs/remotes/origin/HEAD") or git.ask("branch", "--show-current")
    return (branch or "main").removeprefix("origin/")


def _per_run_folders(project: Project, new_paths: Sequence[str]) -> list[str]:
    """Return the outermost part of each path to per-run data, so that a glob needs no translating."""
    paths = list(new_paths)
    for options in project.config.sources.values():
        if options.is_per_run:
            paths += options.path
    return sorted({Path(as_glob(path)).parts[0] for path in paths}) or [DATA_FOLDER]


def _shell_word(name: str) -> str:
    is_plain_glob = "*" in name and " " not in name
    if is_plain_glob:
        return name
    return shlex.quote(name)
