"""`init`: a commented config, mkdocs.yml, a home page and maybe a workflow. It overwrites nothing."""

import glob
import json
import re
import shlex
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from importlib import resources
from pathlib import Path

from proofsite.config.project import CONFIG_FILE, DATA_FOLDER, Project
from proofsite.config.words import folded
from proofsite.files.data_file import FORMATS, DataFile, matching
from proofsite.files.git import Git
from proofsite.files.layout import name_key
from proofsite.kinds.discovery import data_files, kind_of
from proofsite.kinds.mapping import yaml_word
from proofsite.model.problems import Place, Problems, quoted, refusal, shortened
from proofsite.model.wording import listed, plural, visible
from proofsite.pages import escaping
from proofsite.starter.proposal import STATE_WORDS, VERDICT_WORDS, Proposal, jq_step, propose

WORKFLOWS = {"github": ".github/workflows/proofsite.yml", "gitlab": ".gitlab-ci.yml"}
_MOST_WORDS = 40


@dataclass
class _Draft:
    project: Project
    lines: list[str] = field(default_factory=list)
    advice: list[str] = field(default_factory=list)
    per_run_paths: list[str] = field(default_factory=list)
    names: Counter[str] = field(default_factory=Counter)

    def add_source(self, name: str, kind: str, files: Sequence[DataFile]) -> None:
        self.names[name] += 1
        paths = _patterns(self.project, files)
        self.lines += [
            f"  {yaml_word(name if self.names[name] == 1 else f'{name}-{self.names[name]}')}:",
            f"    kind: {kind}",
            f"    path: {_yaml_list(paths) if len(paths) > 1 else _yaml_text(paths[0])}",
        ]
        is_ignored = Git(self.project.root).ask("check-ignore", "--", *(file.name for file in files))
        if is_ignored or kind == "tests":
            self.per_run_paths += paths
        if is_ignored:
            self.lines.append("    per_run: true  # git ignores this data, so it stays out of the committed pages")


def start_project(
    project: Project, paths: Sequence[str], ci: str | None, install: tuple[str, str], say: Callable[[str], None]
) -> None:
    docs, draft = project.name_of(project.docs_dir), _Draft(project)
    files = {
        "mkdocs.yml": f"site_name: {_yaml_text(project.title)}\ndocs_dir: {_yaml_text(docs)}\n{_starter('mkdocs.yml')}",
        f"{docs}/index.md": _starter("index.md").replace("@TITLE@", escaping.text(project.title)),
    }
    existing = {"mkdocs.yml": project.mkdocs_file, f"{docs}/index.md": project.docs_dir / "README.md"}
    if (project.root / project.config_file).exists():
        say(f"Kept {project.config_file}, which exists already.")
        if paths:
            _survey(draft, paths)
            draft.advice = [f"Add this under `sources:` in {project.config_file}:", *draft.lines]
    else:
        _survey(draft, paths)
        files = {CONFIG_FILE: _starter(CONFIG_FILE).replace("@SOURCES@", "\n".join(draft.lines))} | files
    if ci:
        files[WORKFLOWS[ci]] = _workflow(draft, ci, *install)
        if (project.root / WORKFLOWS[ci]).exists():
            draft.advice.append(f"To see the new workflow, move {WORKFLOWS[ci]} aside and run this again.")
        elif not all(install):
            draft.advice.append(f"Fill in PROOFSITE_GIT_URL and PROOFSITE_COMMIT in {WORKFLOWS[ci]}.")
    if project.mkdocs_file and b"proofsite" not in project.mkdocs_file.read_bytes():
        draft.advice.append(f"For plain `mkdocs build`, add proofsite to `plugins:` in {project.mkdocs_file.name}.")
    for name, text in files.items():
        twin = existing.get(name)
        say(
            f"Wrote {name}."
            if not (twin and twin.exists()) and _create(project.root / name, text)
            else f"Kept {name}, which exists already."
        )
    for line in [*draft.advice, "Then: proofsite serve"]:
        say(line)


def _workflow(draft: _Draft, ci: str, git_url: str, commit: str) -> str:
    git, sources = Git(draft.project.root), draft.project.config.sources.values()
    default = git.ask("symbolic-ref", "--short", "refs/remotes/origin/HEAD") or git.ask("branch", "--show-current")
    paths = [*draft.per_run_paths, *(path for source in sources if source.is_per_run for path in source.path)]
    # The outermost part of each path, so that a glob needs no translating.
    folders = sorted({Path(path).parts[0] for path in paths}) or [DATA_FOLDER]
    values = {
        '"@GIT_URL@"': json.dumps(git_url),
        '"@COMMIT@"': json.dumps(commit),
        '"@BRANCH@"': json.dumps((default or "main").removeprefix("origin/")),
        "@FOLDERS_IN_SHELL@": " ".join(
            name if "*" in name and " " not in name else shlex.quote(name) for name in folders
        ),
        '["@FOLDERS@"]': _yaml_list(folders),
    }
    return re.sub("|".join(map(re.escape, values)), lambda blank: values[blank[0]], _starter(f"{ci}.yml"))


def _create(path: Path, text: str) -> bool:
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        with path.open("xb") as stream:
            stream.write(text.encode())
    except FileExistsError:
        return False
    return True


def _starter(name: str) -> str:
    return resources.files("proofsite_templates").joinpath(f"starters/{name}").read_text(encoding="utf-8")


def _survey(draft: _Draft, paths: Sequence[str]) -> None:
    project, problems = draft.project, Problems()
    files = [file for path in paths for file in _files_at(project, path)] or data_files(project)
    native: dict[str, list[DataFile]] = {}
    # With nothing to go by, the project's own folder is tried, and whatever makes no sense there is passed over.
    for file in files or [each for each in matching(project, "*") if each.path.suffix.lower() in FORMATS]:
        with (problems if files else Problems()).gathered():
            if kind := kind_of(file):
                native.setdefault(kind, []).append(file)
            elif (proposal := propose(file)) and (files or proposal.words.total() > 1):
                _add_mapped(draft, file, proposal)
            elif files:
                _add_mapped(draft, file, Proposal(("id",), "status", Counter(), []))
    for native_kind, alike in native.items():
        draft.add_source(native_kind, native_kind, alike)
    if not draft.lines:
        remedy = f"put your data in {DATA_FOLDER}/, or name it: proofsite init FILE"
        problems.add(Place(f"{DATA_FOLDER}/"), "there is no data to look at", remedy)
    problems.raise_any()


def _files_at(project: Project, path: str) -> list[DataFile]:
    if (project.root / path).is_dir():
        files = [each for each in matching(project, f"{glob.escape(path)}/**/*") if each.path.suffix.lower() in FORMATS]
    else:
        files = matching(project, path)
    if not files:
        raise refusal(path, "there is no data file here", "correct the path")
    return files


def _patterns(project: Project, files: Sequence[DataFile]) -> list[str]:
    """One glob if it names exactly these files, so that the next file of the kind is not left out."""
    names = [project.name_of(file.path) for file in files]
    first = Path(names[0])
    pattern = f"{glob.escape(first.parent.as_posix())}/*{first.suffix}"
    fits = len(files) > 1 and {file.path for file in matching(project, pattern)} == {file.path for file in files}
    return [pattern] if fits else names


def _add_mapped(draft: _Draft, file: DataFile, proposal: Proposal) -> None:
    name = re.sub(r"[^a-z0-9]+", "-", file.path.stem.lower()).strip("-")[:30].rstrip("-") or "data"
    draft.add_source(name, "plan" if proposal.is_plan else "ledger", [file])
    draft.lines += (f"    {line}" for line in _field_lines(proposal))
    table, key = (STATE_WORDS, "states") if proposal.is_plan else (VERDICT_WORDS, "verdicts")
    spellings = {folded(word): word for word in reversed(proposal.words)}
    mapped = {
        meaning: [word for word in spellings.values() if name_key(word) in words] for meaning, words in table.items()
    }
    if proposal.contested and "verified" in mapped:
        mapped["verified"] = []
    placed = {folded(word) for words in mapped.values() for word in words}
    draft.lines.append(f"    # The words in {_comment(proposal.status)}, with their counts:")
    for word, count in proposal.words.most_common(_MOST_WORDS):
        draft.lines.append(
            f"    #   {count:>6}  {_comment(yaml_word(word))}{'  <- decide' * (folded(word) not in placed)}"
        )
    if len(proposal.words) > _MOST_WORDS:
        draft.lines.append(
            f'    #   and {len(proposal.words) - _MOST_WORDS} more words. A pattern such as "error*" takes many.'
        )
    draft.lines += [f"    {key}:", *(f"      {meaning}: {_yaml_list(words)}" for meaning, words in mapped.items())]
    if not proposal.fields:
        draft.advice.append(f"No id and status were found in {file.name}. Fill in its mapping in {CONFIG_FILE}.")
        return
    guess = f"the id {' + '.join(map(quoted, proposal.id))} and the status {quoted(proposal.status)}"
    draft.advice.append(f"{file.name} is the source {yaml_word(name)}. Check that it has {guess}.")
    if undecided := [quoted(word) for fold, word in spellings.items() if fold not in placed]:
        draft.advice.append(f"In {CONFIG_FILE}, put {listed(undecided)} of {file.name} under `{key}:`.")


def _field_lines(proposal: Proposal) -> Iterator[str]:
    if proposal.columns:
        yield f"columns: {_yaml_list(proposal.columns)}  # the file has no header"
    if proposal.records:
        yield f"records: {_yaml_text(proposal.records)}"
    elif proposal.lacking_id:
        keep = _yaml_text(f'.[] | select(({jq_step(proposal.id[0])} // "") != "")')
        yield f"# records: {keep}  # leaves out the {plural(proposal.lacking_id, 'record')} with no id"
    yield f"# Its fields: {_comment(', '.join(proposal.fields), 400)}"
    yield f"id: {_yaml_list(proposal.id) if len(proposal.id) > 1 else yaml_word(proposal.id[0])}"
    for key, value in (("group", proposal.group), ("title", proposal.title)):
        yield f"{key}: {yaml_word(value)}" if value else f"# {key}:"
    yield f"status: {yaml_word(proposal.status)}" + f"  # or {_comment(listed(proposal.rivals))}" * bool(
        proposal.rivals
    )


def _comment(text: str, most: int = 100) -> str:
    return shortened(visible(text), most)


def _yaml_text(text: str) -> str:
    if re.fullmatch(r"\w[\w./* -]*\w", text):
        return text
    return "'" + text.replace("'", "''") + "'" if text.isprintable() else json.dumps(text)


def _yaml_list(words: Sequence[str]) -> str:
    return f"[{', '.join(map(yaml_word, words))}]"
