"""`init`: a commented config, mkdocs.yml, a home page and maybe a workflow. It overwrites nothing."""

from collections.abc import Callable, Sequence
from importlib import resources
from pathlib import Path
from typing import NamedTuple

from proofsite.config.project import CONFIG_FILE, Project
from proofsite.pages import escaping
from proofsite.starter.draft import Draft, yaml_text
from proofsite.starter.workflows import Workflow


class _NewFile(NamedTuple):
    name: str
    text: str
    # A file under another name that does the same job.
    equivalent: Path | None = None


def start_project(
    project: Project, paths: Sequence[str], workflow: Workflow | None, say: Callable[[str], None]
) -> None:
    """Write the files that a project lacks, and say what is left to do."""
    draft = Draft(project)
    files = []
    if (project.root / project.config_file).exists():
        say(f"Kept {project.config_file}, which exists already.")
        if paths:
            draft.add_sources(paths)
            draft.advice = [f"Add this under `sources:` in {project.config_file}:", *draft.lines]
    else:
        draft.add_sources(paths)
        files.append(_NewFile(CONFIG_FILE, _template(CONFIG_FILE).replace("@SOURCES@", "\n".join(draft.lines))))
    files += _site_files(project)
    if workflow:
        texts = workflow.files(_template(f"{workflow.host}.yml"), project, draft.per_run_paths)
        files += [_NewFile(name, text) for name, text in texts.items()]
        draft.advice += workflow.advice(project)
    if project.mkdocs_file and b"proofsite" not in project.mkdocs_file.read_bytes():
        draft.advice.append(f"For plain `mkdocs build`, add proofsite to `plugins:` in {project.mkdocs_file.name}.")
    for file in files:
        say(f"Wrote {file.name}." if _create(project, file) else f"Kept {file.name}, which exists already.")
    for line in [*draft.advice, "Then: proofsite serve"]:
        say(line)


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
