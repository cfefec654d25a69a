"""The CI workflow that `init --ci` writes."""

import json
import posixpath
import re
import shlex
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from proofsite.config.project import DATA_FOLDER, Project
from proofsite.config.words import yaml_list
from proofsite.files import receipts
from proofsite.files.environment_paths import as_glob
from proofsite.files.git import Git
from proofsite.model.problems import refusal
from proofsite.model.web_addresses import has_web_scheme, without_user_info

_GITLAB_FILE = ".gitlab-ci.yml"
# For each host, where proofsite's workflows may be, and what only one that deploys has.
_DEPLOYING = {
    "github": ([".github/workflows/proofsite*.yml"], "upload-pages-artifact"),
    "gitlab": ([_GITLAB_FILE, ".gitlab/proofsite*.yml"], "publish: proofsite-public"),
}
_DEPLOYING_LINES = re.compile(r"^ *# @IF_DEPLOYS@\n(.*?)^ *# @END_IF@\n", re.DOTALL | re.MULTILINE)


@dataclass(frozen=True)
class _Place:
    """Where a project lies in its repository. Hosts look for workflows only at the top."""

    top: Path
    # From the top, or nothing for a project that is there.
    folder: str

    @classmethod
    def of(cls, project: Project) -> Self:
        prefix = Git(project.root).prefix()
        folder = prefix.removesuffix("/")
        if re.search(r"[$*?\[\]{}\\\n]", folder):
            problem = "the host would take this folder's name for a pattern or a variable"
            raise refusal(folder, problem, "rename the folder")
        return cls(project.root / ("../" * prefix.count("/")), folder)

    @property
    def suffix(self) -> str:
        """What keeps the names of this project's workflow, jobs and pages branch apart from another's."""
        if not self.folder:
            return ""
        if re.fullmatch(r"\w+([-/]\w+)*", self.folder, re.ASCII):
            return "-" + self.folder.replace("/", "--")
        words = re.findall(r"\w+", self.folder, re.ASCII)
        return "-".join(["", *words, f"{zlib.crc32(self.folder.encode()):08x}"])

    @property
    def pages_branch(self) -> str:
        """The branch that the project's workflow publishes to."""
        return f"proofsite-pages{self.suffix}"

    def from_project(self, path: str) -> str:
        """Return a path from the top as one from the project's folder."""
        return "../" * len(Path(self.folder).parts) + path


@dataclass(frozen=True)
class Workflow:
    """A workflow for one host, and where it installs proofsite from."""

    host: str
    git_url: str
    commit: str

    def files(self, template: str, project: Project, new_per_run_paths: Sequence[str]) -> dict[str, str]:
        """Return the text of each file to write, by its path from the project's folder."""
        place = _Place.of(project)
        file = self._file(place)
        files = {place.from_project(file): self._filled_in(template, project, place, new_per_run_paths)}
        if self._needs_including(place) and not (place.top / _GITLAB_FILE).exists():
            files[place.from_project(_GITLAB_FILE)] = f"include:\n  - local: {file}\n"
        return files

    def advice(self, project: Project) -> list[str]:
        """Return what is left for the user to do. Ask before the files are written."""
        place = _Place.of(project)
        file = self._file(place)
        if (place.top / file).exists():
            return [f"To see the new workflow, move {place.from_project(file)} aside and run this again."]
        advice = [f"In {place.from_project(file)}, fill in YOUR STEP, and follow the note at its top."]
        if not (self.git_url and self.commit):
            advice.append(f"Fill in PROOFSITE_GIT_URL and PROOFSITE_COMMIT in {place.from_project(file)}.")
        main_file = place.top / _GITLAB_FILE
        if self._needs_including(place) and main_file.exists() and file.encode() not in main_file.read_bytes():
            advice.append(f"Add `- local: {file}` under `include:` in {place.from_project(_GITLAB_FILE)}.")
        advice.append("Run `proofsite generate`, and commit its pages, before the first check.")
        if place.folder:
            advice.append(
                f"This project's pages branch is {place.pages_branch}. By hand, give `publish` that --branch."
            )
        if other := self._other_that_deploys(place):
            advice.append(f"A repository has one Pages site, which {other} deploys. Serve this branch elsewhere.")
        return advice

    def _file(self, place: _Place) -> str:
        """Return the workflow's path from the repository's top."""
        if self.host == "github":
            return f".github/workflows/proofsite{place.suffix}.yml"
        if place.folder:
            return f".gitlab/proofsite{place.suffix}.yml"
        return _GITLAB_FILE

    def _needs_including(self, place: _Place) -> bool:
        return self.host == "gitlab" and bool(place.folder)

    def _other_that_deploys(self, place: _Place) -> str | None:
        """Return the workflow of another project that deploys the repository's Pages site, if there is one."""
        patterns, sign = _DEPLOYING[self.host]
        for pattern in patterns:
            for path in sorted(place.top.glob(pattern)):
                text = path.read_text(encoding="utf-8", errors="replace")
                # One with this project's pages branch is its own, though it may have been moved aside.
                if sign in text and place.pages_branch not in text.split():
                    return path.relative_to(place.top).as_posix()
        return None

    def _filled_in(self, template: str, project: Project, place: _Place, new_per_run_paths: Sequence[str]) -> str:
        if has_web_scheme(self.git_url) and without_user_info(self.git_url) != self.git_url:
            remedy = "leave it out, and give git its login from a secret of your CI"
            raise refusal("--git-url", "it has a user name or token, which the workflow would put in git", remedy)
        # Two projects that both deployed would replace each other's site.
        template = _DEPLOYING_LINES.sub("" if self._other_that_deploys(place) else r"\1", template)
        folders = _folders_to_pass_on(project, place, new_per_run_paths)
        values = {
            '"@GIT_URL@"': json.dumps(self.git_url),
            '"@COMMIT@"': json.dumps(self.commit),
            '"@BRANCH@"': json.dumps(_branch_filter(_default_branch(project))),
            '"@PROJECT_FOLDER@"': json.dumps(place.folder or ".", ensure_ascii=False),
            '"@PAGES_BRANCH@"': place.pages_branch,
            "@SUFFIX@": place.suffix,
            "@FOLDERS_IN_SHELL@": " ".join(map(_shell_word, folders)),
            '["@FOLDERS@"]': yaml_list(folders),
        }
        # All in one pass, so that no value is taken for a blank.
        blanks = "|".join(map(re.escape, values))
        return re.sub(blanks, lambda blank: values[blank[0]], template)


def _default_branch(project: Project) -> str:
    git = Git(project.root)
    branch = git.ask("symbolic-ref", "--short", "refs/remotes/origin/HEAD") or git.ask("branch", "--show-current")
    return (branch or "main").removeprefix("origin/")


def _branch_filter(branch: str) -> str:
    """Escape the characters that git allows in a name, and that mean something in GitHub's filters."""
    return re.sub(r"[+!]", r"\\\g<0>", branch)


def _folders_to_pass_on(project: Project, place: _Place, new_paths: Sequence[str]) -> list[str]:
    """Return the folders of per-run data and of the receipts, from the repository's top."""
    paths = list(new_paths)
    for options in project.config.sources.values():
        if options.is_per_run:
            paths += options.path
    names = sorted(set(map(_outermost, paths))) or [DATA_FOLDER]
    folders = [posixpath.normpath(posixpath.join(place.folder, name)) for name in [*names, receipts.FOLDER]]
    # Neither host passes on what is outside the repository.
    return [folder for folder in folders if not folder.startswith(("/", "../"))]


def _outermost(path: str) -> str:
    """Return a path up to its first name, so that a glob needs no translating."""
    parts = Path(posixpath.normpath(as_glob(path))).parts
    return "/".join(parts[: parts.count("..") + 1])


def _shell_word(name: str) -> str:
    """Quote a name for the shell, all but its wildcards."""
    return re.sub(r"[^*?]+", lambda text: shlex.quote(text[0]), name)
