"""With no `sources:` in the config, each file under site_data/ is recognised by its shape."""

import re
from collections import defaultdict
from dataclasses import replace

from proofsite.config.project import DATA_FOLDER, Project
from proofsite.files.data_file import DataFile, matching
from proofsite.files.layout import name_key
from proofsite.files.records import child, read_table
from proofsite.formats.ctrf import ctrf_tests
from proofsite.kinds import ledger, validation
from proofsite.kinds.layers import NATIVE_WORDS
from proofsite.kinds.plan import is_plan
from proofsite.model.problems import InputError, Place, Problems
from proofsite.model.report import Kind

_ANY_NATIVE = replace(ledger.LAYOUT, names=(*ledger.LAYOUT.names, *validation.LAYOUT.names))
_NOT_DATA = re.compile(r"\.(md|rst|html|pdf|png|jpe?g|gif|svg|webp|log|py|sh|js|css|bak|license)")
_SCENE_KEYS = {name_key(name) for name in ("sceneId", *NATIVE_WORDS)}
_LEDGER_KEYS = set(map(name_key, ledger.COLUMNS))


def data_files(project: Project) -> list[DataFile]:
    return [file for file in matching(project, f"{DATA_FOLDER}/**/*", include_hidden=True) if _holds_data(file)]


def discover(project: Project, problems: Problems) -> dict[Kind, list[DataFile]]:
    found: defaultdict[Kind, list[DataFile]] = defaultdict(list)
    files = data_files(project)
    if not files:
        remedy = f"put your data files there, or list them under `sources:` in {project.config_file}"
        problems.add(Place(f"{DATA_FOLDER}/"), "there is no data to report on", remedy)
    for file in files:
        with problems.gathered():
            if kind := kind_of(file):
                found[kind].append(file)
            else:
                problem = "this is not a native ledger, plan, validation or test result"
                remedy = (
                    f"map its id and status under `sources:` in {project.config_file}; `proofsite init` drafts that"
                )
                problems.add(Place(file.name), problem, remedy)
    return {kind: found[kind] for kind in ("ledger", "plan", "validation", "tests") if kind in found}


def _holds_data(file: DataFile) -> bool:
    """Notes and pictures may lie beside the data. Anything else might hold a failure, so it is read or refused."""
    suffix = file.path.suffix.lower()
    if _NOT_DATA.fullmatch(suffix) or file.path.name.startswith(".") or "/.git/" in file.name:
        return False
    if suffix not in (".txt", ""):
        return True
    try:
        return kind_of(file) is not None or "\t" in file.text
    except InputError:
        return file.path.is_file() and file.path.stat().st_size > 0


def kind_of(file: DataFile) -> Kind | None:
    if file.format == "xml":
        return "tests"
    if file.is_table:
        return _kind_with(read_table(file, _ANY_NATIVE, header_only=True).columns)
    if is_plan(file.tree):
        return "plan"
    if ctrf_tests(file.tree) is not None:
        return "tests"
    if file.tree == [] or isinstance(child(file.tree, "scenes"), list):
        return "validation"
    records = file.tree if isinstance(file.tree, list) else []
    return _kind_with(list({name for record in records if isinstance(record, dict) for name in record}))


def _kind_with(names: list[str]) -> Kind | None:
    keys = set(map(name_key, names))
    if keys & _SCENE_KEYS:
        return "validation"
    # A ledger that lacks a column is still a ledger, so that the message can name the column.
    if "livelevel" in keys or len(keys & _LEDGER_KEYS) >= 5 or keys >= {"domain", "id", "camera", "result"}:
        return "ledger"
    return None
