"""`init`: a commented config, mkdocs.yml, a home page and maybe a workflow. It overwrites nothing."""

from collections.abc import Callable, Iterator, Sequence
from datetime import date
from importlib import resources
from pathlib import Path
from typing import NamedTuple

from proofsite.config.project import CONFIG_FILE, Project
from proofsite.files.receipts import read_receipts
from proofsite.pages import escaping
from proofsite.pipeline import open_project
from proofsite.starter.draft import Draft
from proofsite.starter.reading_back import read_back, with_sources
from proofsite.starter.source_lines import yaml_text
from proofsite.starter.workflows import Workflow


class _NewFile(NamedTuple):
    name: str
    text: str
    # A file under another name that does the same job.
    equivalent: Path | None = None


def start_project(
    project: Project, paths: Sequence[str], workflow: Workflow | None, today: date, say: Callable[[str], None]
) -> None:
    """Write the files that a project lacks, read its sources, and say what is left to do."""
    draft = Draft(project)
    files = []
    has_config = (project.root / project.config_file).exists()
    if paths or not has_config:
        draft.add_sources(paths)
    if has_config:
        say(f"Kept {project.config_file}, which exists already.")
    else:
        files.append(_NewFile(CONFIG_FILE, _template(CONFIG_FILE).replace("@SOURCES@", "\n".join(draft.lines))))
    files += _site_files(project)
    advice = []
    if workflow:
        texts = workflow.files(_template(f"{workflow.host}.yml"), project, draft.per_run_paths)
        files += [_NewFile(name, text) for name, text in texts.items()]
        advice += workflow.advice(project)
    if project.mkdocs_file and b"proofsite" not in project.mkdocs_file.read_bytes():
        advice.append(f"For plain `mkdocs build`, add proofsite to `plugins:` in {project.mkdocs_file.name}.")
    for file in files:
        say(f"Wrote {file.name}." if _create(project, file) else f"Kept {file.name}, which exists already.")
    for line in [*draft.notes, *advice, *_outcome(project, draft, has_config, today)]:
        say(line)


def _outcome(project: Project, draft: Draft, had_config: bool, today: date) -> Iterator[str]:
    """Yield what the sources come to when they are read, and then the next step."""
    config = project.config_file
    if not had_config:
        project = open_project(project.root)
    elif draft.lines:
        yield f"Add this under `sources:` in {config}:"
        yield from draft.lines
        yield "With it added:"
        project = with_sources(project, draft.lines)
    reading = read_back(project, today, unread=draft.questions)
    yield from reading.lines
    if draft.questions:
        yield f"Nothing builds until you decide, in {config}:"
        yield from (f"  {question}" for questions in draft.questions.values() for question in questions)
    if not reading.has_loaded:
        yield "Nothing builds until those problems are mended."
    if draft.questions or not reading.has_loaded:
        yield "Then: proofsite generate, and proofsite check"
        return
    yield "Then: proofsite serve"
    if any(options.is_per_run for options in project.config.sources.values()) and not read_receipts(project.root):
        yield "To make results: proofsite run -- YOUR TEST COMMAND. A file alone may not show that its run crashed."
    yield "Before you commit: proofsite generate, which writes the pages that `proofsite check` holds to the data."


def _site_files(project: Project) -> list[_NewFile]:
    docs = project.name_of(project.docs_dir)
    settings = f"site_name: {yaml_text(project.title)}\ndocs_dir: {yaml_text(docs)}\n{_template('mkdocs.yml')}"
    home_page = _template("index.md").replace("@TITLE@", escaping.text(project.title))
    return [
        _NewFile("mkdocs.yml", settings, project.mkdocs_file),
        _NewFile(f"{docs}/index.md", home_page, project.docs_dir / "README.md"),
    ]


def _create(project: Project, file: _NewFile) -> bool:
    """Write a file unless it or its equivalent exists, and tell whether it was written."""
    if file.equivalent and file.equivalent.exists():
        return False
    path = project.root / file.name
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        with path.open("xb") as stream:
            stream.write(file.text.encode())
    except FileExistsError:
        return False
    return True


def _template(name: str) -> str:
    return resources.files("proofsite_templates").joinpath(f"starters/{name}").read_text(encoding="utf-8")
