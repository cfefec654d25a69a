"""Looking through a project's folder for files that may hold claims or results. Only their starts are read."""

import os
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

from proofsite.config.project import CONFIG_FILE, DATA_FOLDER, Project
from proofsite.files import record_files
from proofsite.files.data_file import SYNTAX_OF_ENDING, DataFile, matching
from proofsite.files.git import Git
from proofsite.files.repository_files import RepositoryFiles
from proofsite.formats.catalog import FORMATS
from proofsite.starter.scripts import has_other_script

# Other people's files, and those that tools made for their own use.
_NOT_OWN = re.compile(
    r"node_modules|bower_components|(site|dist)-packages|v?env|__pycache__|vendor(ed)?|_vendor|third[-_]?party|3rdparty"
    r"|extern(al)?|deps|Pods|_site|htmlcov|coverage|dist|(test-)?classes|CMakeFiles|(allure|playwright)-report"
    r"|.*\.(egg|dist)-info",
    re.I,
)
_HIDDEN_BUT_OWN = re.compile(r"\.(kiro|specs?|runs?|.*(results?|reports?))")
_BUILT = re.compile(r"_?build|target|out|output|bin|obj|tmp|artifacts", re.I)
_OF_RESULTS = re.compile(
    r"result|report|junit|surefire|test-?output|cucumber|\.trx$|\.tap$|output\.xml|needs\.json", re.I
)
_FIXTURES = re.compile(
    r"(.*[-_])?(fixtures?|snapshots?|mocks?|golden|test[-_]?(data|files|cases)|examples?|samples?|demos?|templates?"
    r"|resources|locales?|i18n)_*",
    re.I,
)
_TESTS = re.compile(r"_*(tests?|testing|specs?|e2e)_*|.*\.tests?", re.I)
_OF_REQUIREMENTS = re.compile(r"requirement|traceab|(?<![a-z])(reqs?|srs|rtm)(?![a-z])", re.I)
_RESULTS_FOLDER = re.compile(r"(test|allure)?[-_]?(results|reports)", re.I)
_SETTINGS = re.compile(
    r"(package|composer|[jt]sconfig.*|.*[-.]lock|npm-shrinkwrap|.*\.(schema|config|min)|schema|openapi|swagger|pom"
    r"|mkdocs|proofsite|(docker-)?compose.*|azure-pipelines.*|bitbucket-pipelines|appveyor|codecov|cloudbuild|action"
    r"|buildspec|change(log|s)|history|news|releases?(.notes)?|license|contributing)\.\w+",
    re.I,
)
# Any file of claims or results has one of these near its start.
_CUE = re.compile(
    rb"pass|fail|shall|status|\bstate\b|result|outcome|verdict|requirement|parent|verif|normative|needs|systems"
    rb"|\bok\b|- \[.\]|<test|<robot|<assembl|\"action\"|\b[a-z]+-\d",
    re.I,
)
_HEAD = 64_000
# A larger file is read only if its path speaks of results.
_LARGEST = 2_000_000
_DEEPEST_IGNORED = 6


@dataclass
class Search:
    """What a look through a project found."""

    files: list[DataFile] = field(default_factory=list)
    # How many such files each folder of test fixtures and examples has, and those too large to look into.
    fixtures: Counter[str] = field(default_factory=Counter)
    too_large: list[str] = field(default_factory=list)


def search(project: Project) -> Search:
    """Return the files outside the data folder that are worth a closer look."""
    found = Search()
    endings = {*SYNTAX_OF_ENDING, ".tap", *(ending for format in FORMATS for ending in format.endings)} - {
        ".log",
        ".txt",
    }
    ignored = set(_ignored_files(project))
    folders = _Folders(project)
    for name in sorted(ignored.union(RepositoryFiles(project.root, project.site_dir).paths)):
        path = PurePosixPath(name)
        if path.suffix.lower() not in endings or not _may_be_data(path) or not folders.is_own(path.parent):
            continue
        if any(map(_BUILT.fullmatch, path.parent.parts)) and not _OF_RESULTS.search(name):
            continue
        if folder := _folder_of_fixtures(path, name in ignored):
            found.fixtures[folder] += 1
        elif _is_worth_reading(project.root / name, name, found):
            found.files += matching(project.root, name)
    return found


class _Folders:
    """Tells the team's own folders from the rest, with one look at each."""

    def __init__(self, project: Project) -> None:
        self._root = project.root
        self._others = {project.site_dir, project.root / DATA_FOLDER, project.root / record_files.FOLDER}
        self._known = {PurePosixPath(): True}

    def is_own(self, folder: PurePosixPath) -> bool:
        """Tell whether a folder, and each around it, may have the project's data."""
        if folder not in self._known:
            self._known[folder] = self.is_own(folder.parent) and self._is_own_itself(self._root / folder)
        return self._known[folder]

    def _is_own_itself(self, path: Path) -> bool:
        if _NOT_OWN.fullmatch(path.name) or path in self._others:
            return False
        if path.name.startswith(".") and not _HIDDEN_BUT_OWN.fullmatch(path.name):
            return False
        # A virtual environment, a built site, and a project with a report of its own.
        signs = ("pyvenv.cfg", "conda-meta", "sitemap.xml", CONFIG_FILE)
        return not any(os.path.exists(path / sign) for sign in signs)


def _ignored_files(project: Project) -> Iterator[str]:
    """Yield the files that git ignores beside the others, and those in ignored folders where results usually lie."""
    done = Git(project.root).run("ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory")
    folders = _Folders(project)
    for name in os.fsdecode(done.stdout).split("\0")[:-1]:
        path = PurePosixPath(name)
        if not name.endswith("/"):
            yield name
        elif folders.is_own(path) and _is_for_output(path.name):
            yield from _files_below(project.root, path, folders)


def _is_for_output(folder: str) -> bool:
    return any((_BUILT.fullmatch(folder), _OF_RESULTS.search(folder), _HIDDEN_BUT_OWN.fullmatch(folder)))


def _files_below(root: Path, top: PurePosixPath, folders: _Folders) -> Iterator[str]:
    for folder, subfolders, names in os.walk(root / top):
        inside = PurePosixPath(Path(folder).relative_to(root).as_posix())
        may_descend = len(inside.parts) - len(top.parts) < _DEEPEST_IGNORED
        subfolders[:] = [name for name in subfolders if may_descend and folders.is_own(inside / name)]
        yield from (str(inside / name) for name in names)


def _may_be_data(path: PurePosixPath) -> bool:
    is_hidden = path.name.startswith(".") and not _OF_RESULTS.search(path.name)
    return not is_hidden and not _SETTINGS.fullmatch(path.name)


def _folder_of_fixtures(path: PurePosixPath, is_ignored: bool) -> str:
    """Return the part of a path that shows its file to be input to tests, or an example."""
    folders = path.parent.parts
    is_output = is_ignored or any(map(_RESULTS_FOLDER.fullmatch, folders))
    for depth, folder in enumerate(folders, 1):
        is_test_input = _TESTS.fullmatch(folder) and not is_output and not _is_document(path, folder)
        if _FIXTURES.fullmatch(folder) or is_test_input:
            return "/".join(folders[:depth]) + "/"
    if path.stem.lower().startswith("expected"):
        return str(path)
    return ""


def _is_document(path: PurePosixPath, folder: str) -> bool:
    """Tell whether a file is a specification or a test plan, though a folder around it is named like one of tests."""
    if path.suffix == ".md":
        return True
    if folder.lower() in ("spec", "specs") and _OF_REQUIREMENTS.search(path.stem):
        return True
    return folder.lower() == "specs" and path.suffix != ".json"


def _is_worth_reading(path: Path, name: str, found: Search) -> bool:
    if not path.is_file():
        return False
    try:
        with path.open("rb") as stream:
            head = stream.read(_HEAD)
    except OSError:
        return False
    # Without its zeros, UTF-16 reads as any other text.
    head = head.replace(b"\0", b"")
    syntax = SYNTAX_OF_ENDING.get(path.suffix.lower())
    if syntax != "workbook" and not _CUE.search(head) and not (syntax == "table" and has_other_script(head)):
        return False
    if path.stat().st_size > _LARGEST and not _OF_RESULTS.search(name):
        found.too_large.append(name)
        return False
    return True
