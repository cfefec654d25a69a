"""With no `sources:` in the config, each file under site_data/ is recognised by its shape."""

from collections import defaultdict
from dataclasses import replace

from proofsite.config.project import DATA_FOLDER, Project
from proofsite.kinds import ledger, validation
from proofsite.kinds.layers import NATIVE_WORDS
from proofsite.kinds.plan import is_plan
from proofsite.model.problems import Place, Problems
from proofsite.model.report import Kind
from proofsite.read.ctrf import ctrf_tests
from proofsite.read.files import FORMATS, DataFile, matching
from proofsite.read.layout import name_key
from proofsite.read.records import child, read_table

_ANY_NATIVE = replace(ledger.LAYOUT, names=(*ledger.LAYOUT.names, *validation.LAYOUT.names))
_SCENE_KEYS = {name_key(name) for name in ("sceneId", *NATIVE_WORDS)}
_LEDGER_KEYS = set(map(name_key, ledger.COLUMNS))


def data_files(project: Project) -> list[DataFile]:
    return [file for file in matching(project, f"{DATA_FOLDER}/**/*") if _holds_data(file)]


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
    """Notes and pictures may lie beside the data. Excel saves tab-separated text as .txt."""
    suffix = file.path.suffix.lower()
    return suffix in FORMATS or (suffix == ".txt" and file.path.is_file() and b"\t" in _start_of(file))


def _start_of(file: DataFile) -> bytes:
    with file.path.open("rb") as stream:
        return stream.read(4096)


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
