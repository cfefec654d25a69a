"""`hide_fields`: chosen fields leave the report before anything is rendered, so no output can hold them."""

import hashlib
import re
from collections import defaultdict
from collections.abc import Iterable
from functools import cache

from msgspec.structs import replace

from proofsite.config.project import Project
from proofsite.files.layout import name_key
from proofsite.kinds.ledger import PAIR
from proofsite.model.citations import citation_in
from proofsite.model.details import Case, Event, Evidence, Fields, Scene, Task
from proofsite.model.problems import Problem, Problems, closest, quoted
from proofsite.model.report import Finding, Group, Item, Report, Source, System

HIDDEN = "(hidden)"

_BUILT_IN = (
    "title notes note pipeline shared tier source gate verification test_names evidence status_evidence date "
    "dependencies message file suite classname wave dark_blocker sceneName name"
)


class Hiding:
    """The report without its hidden fields. Rules see the whole one, so their findings are cleaned afterwards."""

    def __init__(self, project: Project, report: Report) -> None:
        self._secrets: defaultdict[tuple[str, str], set[str]] = defaultdict(set)
        hiders = [_Hider(project, source, self._secrets) for source in report.sources]
        self.report = replace(report, sources=tuple(hider.source() for hider in hiders))
        self.idle_names = _unmatched(project, {name for hider in hiders for name in hider.seen})

    def with_findings(self, findings: Iterable[Finding]) -> Report:
        return replace(self.report, findings=tuple(map(self._cleaned, findings) if self._secrets else findings))

    def _cleaned(self, finding: Finding) -> Finding:
        message, secrets = finding.message, self._secrets.get((finding.source, finding.id), set())
        for secret in sorted(secrets, key=len, reverse=True):
            message = message.replace(quoted(secret), HIDDEN)
            message = message.replace(secret, HIDDEN) if re.fullmatch(r"\d{4}-\d\d-\d\d", secret) else message
        subject = _digest(finding.subject) if finding.subject in secrets else finding.subject
        return replace(finding, message=message, subject=subject)


def _digest(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()[:8]


def _unmatched(project: Project, seen: set[str]) -> list[Problem]:
    """The names that hide nothing, which may be right: some fields occur only in some runs.

    A near miss is refused, since it would publish the very field that was meant to stay private.
    """
    lists = {("hide_fields",): project.config.hide_fields}.items()
    own = [(("sources", name, "hide_fields"), source.hide_fields) for name, source in project.config.sources.items()]
    known = {name_key(part): part for name in (*_BUILT_IN.split(), *seen) for part in _parts(name)}
    problems, idle = Problems(), []
    for path, names in (*lists, *own):
        shown = [name for key, name in known.items() if key not in map(name_key, names)]
        for name in (name for name in names if name_key(name) not in known):
            place, problem = project.place(*path), f"no field is named {quoted(name)}"
            if near := closest(name, shown, cutoff=0.8):
                problems.add(place, problem, f"did you mean {quoted(near)}?")
            idle.append(Problem(place, f"{problem}, so that hides nothing in this run", "check the name"))
    problems.raise_any()
    return idle


def _parts(name: str) -> list[str]:
    """Every run of a dotted name's parts, so that `owner` hides `economics.owner`. List positions don't count."""
    parts = [part for part in name.split(".") if not part.isdigit()][-12:]
    runs = (parts[start:end] for start in range(len(parts)) for end in range(start + 1, len(parts) + 1))
    return [name, *name.split("."), *map(".".join, runs)]


class _Hider:
    def __init__(self, project: Project, source: Source, secrets: defaultdict[tuple[str, str], set[str]]) -> None:
        config = project.config.sources.get(source.name)
        self._source, self._secrets, self._owner = source, secrets, ""
        self._keys = set(map(name_key, project.config.hide_fields + (config.hide_fields if config else ())))
        titles = [config.title] if config and config.mapped else ["sceneName", "name"] * (source.kind == "validation")
        if self._keys & set(map(name_key, titles)):
            self._keys.add("title")
        if "notes" in self._keys:
            self._keys.add("note")
        self.seen: set[str] = set(titles)
        self._hides = cache(self._is_hidden)

    def _is_hidden(self, name: str) -> bool:
        self.seen.add(name)
        # The overflow of a ragged row may be the tail of any column.
        return name == "extra cells" or any(name_key(part) in self._keys for part in _parts(name))

    def source(self) -> Source:
        source = self._source
        if not self._keys:
            return source
        groups = tuple(map(self._group, source.groups))
        hidden = {item.key: item for group in groups for item in group.items}
        items = tuple(hidden[item.key] for item in source.items)
        return replace(source, groups=groups, items=items, fields=self._fields(source.fields))

    def _group(self, group: Group) -> Group:
        system = self._system(group.system) if group.system else None
        return replace(group, items=tuple(map(self._item, group.items)), system=system)

    def _system(self, system: System) -> System:
        self._owner = system.name
        return replace(
            system,
            title=self._text("title", system.title),
            wave=self._text("wave", system.wave),
            dark_blocker=self._text("dark_blocker", system.dark_blocker),
            dependencies=tuple(name for name in system.dependencies if self._text("dependencies", name)),
            evidence=tuple(self._evidence(entry, "status_evidence") for entry in system.evidence),
            fields=self._fields(system.fields),
        )

    def _item(self, item: Item) -> Item:
        self._owner = item.id
        return replace(
            item,
            title=self._text("title", item.title),
            notes=self._text("notes", item.notes),
            fields=self._fields(item.fields),
            detail=self._detail(item.detail),
            repeats=tuple(
                replace(row, fields=self._fields(self._without_evidence(row.fields))) for row in item.repeats
            ),
        )

    def _without_evidence(self, fields: Fields) -> Fields:
        """A repeated task's evidence is already one text, sources included."""
        return {
            name: value for name, value in fields.items() if name != "evidence" or not self._hides("evidence.source")
        }

    def _detail(self, detail: Event | Task | Scene | Case | None) -> Event | Task | Scene | Case | None:
        match detail:
            case Event():
                shared = self._text("notes.shared", detail.shared)
                return replace(detail, pipeline=self._text("pipeline", detail.pipeline), shared=shared)
            case Task():
                return self._task(detail)
            case Case():
                runs = tuple(replace(run, message=self._text("message", run.message)) for run in detail.runs)
                return replace(
                    detail, runs=runs, **{name: self._text(name, value) for name, value in detail.values.items()}
                )
        return detail

    def _task(self, task: Task) -> Task:
        gates = tuple(
            gate
            if self._text("test_names", gate.name)
            else replace(gate, name=f"(hidden {gate.key})", original_key=gate.key)
            for gate in task.gates
        )
        return replace(
            task,
            tier=self._text("tier", task.tier),
            origin=self._text("source", task.origin),
            gate=self._text("gate", task.gate),
            verification=self._text("verification", task.verification),
            gates=gates,
            evidence=tuple(self._evidence(entry, "evidence") for entry in task.evidence),
            dependencies=tuple(name for name in task.dependencies if self._text("dependencies", name)),
        )

    def _evidence(self, entry: Evidence, key: str) -> Evidence:
        if citation := citation_in(entry.source):
            self._text(f"{key}.source", citation.path)
        return replace(
            entry,
            source=self._text(f"{key}.source", entry.source),
            note=self._text(f"{key}.note", entry.note),
            date=entry.date if self._text(f"{key}.date", str(entry.date)) else None,
            fields=self._fields(entry.fields, f"{key}."),
        )

    def _fields(self, fields: Fields, prefix: str = "") -> Fields:
        return {name: kept for name, value in fields.items() if (kept := self._text(prefix + name, value))}

    def _text(self, name: str, value: str) -> str:
        if self._hides(name):
            if value:
                self._secrets[self._source.name, self._owner].add(value)
            return ""
        if "=" in value:
            return PAIR.sub(lambda pair: f"{pair[1]}={HIDDEN}" if self._hides(pair[1]) else pair[0], value)
        return value
