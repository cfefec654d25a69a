"""Seeded projects of each kind, at any size."""

import json
import random
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

WORDS = ("latch", "parcel", "courier", "sensor", "relay", "window", "ticket", "refund", "beacon", "manifest", "retry")
LAYERS = {
    "materializationStatus": ("materialized", "materialization-failed"),
    "deterministicDispatchStatus": ("dispatch-dry-run-pass", "dispatch-no-match"),
    "staticValidationStatus": ("static-validated", "static-invalid"),
    "mockRuntimeStatus": ("mock-runtime-pass", "mock-runtime-not-covered"),
    "pseudoProductionReadinessStatus": ("pseudo-prod-ready", "real-env-required"),
    "realEnvironmentExecutionStatus": ("executed-pass", "not-run"),
}


class Row(NamedTuple):
    """One row of a ledger."""

    domain: str
    id: str
    level: str
    notes: str


def write(path: Path, text: str) -> None:
    """Write a file, and any folders above it."""
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")


def rows(count: int, per_group: int = 100) -> list[Row]:
    """Return the items that every tool is timed on."""
    pick = random.Random(7)
    levels = ("none", "feed", "pipeline", "id", "id_drop")
    return [
        Row(f"d{n // per_group}", f"ev_{n}", pick.choice(levels), " ".join(pick.choices(WORDS, k=30)))
        for n in range(count)
    ]


def write_ledger(folder: Path, items: list[Row]) -> None:
    """Write some rows as a project's ledger."""
    lines = ["domain\tid\tcamera\tinject\tlive_level\tpipeline\tnotes"]
    for row in items:
        shared = f"shared=p_{row.domain} " if row.level == "pipeline" else ""
        lines.append(f"{row.domain}\t{row.id}\ttrue\tpass\t{row.level}\tp_{row.domain}\t{shared}{row.notes}")
    write(folder / "site_data/ledger.tsv", "\n".join(lines) + "\n")


def ledger(folder: Path, count: int) -> None:
    """Write a ledger with 100 ids in each group."""
    write_ledger(folder, rows(count))


def one_group(folder: Path, count: int) -> None:
    """Write a ledger with all its ids in one group."""
    write_ledger(folder, rows(count, per_group=count))


def plan(folder: Path, count: int) -> None:
    """Write a plan with 100 tasks in each system."""
    pick = random.Random(7)
    kinds = ("hermetic-green", "recorded-note", "unverified-import")
    tasks = [
        {
            "id": f"T{n}",
            "tier": pick.choice("FRE"),
            "state": pick.choice(("done", "done", "open", "in-progress")),
            "title": " ".join(pick.choices(WORDS, k=8)),
            "gate": f"`test_t{n}.py` with two sites",
            "test_names": [f"test_t{n}.py"],
            "evidence": [{"kind": pick.choice(kinds), "source": f"tests/test_t{n}.py", "date": "2026-01-01"}],
        }
        for n in range(count)
    ]
    systems = []
    for n, start in enumerate(range(0, count, 100)):
        needs = [f"S{n // 2}"] if n else []
        systems.append({"id": f"S{n}", "wave": n % 7, "dependencies": needs, "tasks": tasks[start : start + 100]})
    write(folder / "site_data/plan.json", json.dumps({"systems": systems}, indent=1))


def tests(folder: Path, count: int) -> None:
    """Write JUnit XML in which about one case in a hundred fails."""
    cases = []
    for n in range(count):
        failure = '<failure message="assert 1 == 2"/>' if n % 97 == 0 else ""
        attributes = f'classname="tests.test_t{n // 100}" name="test_{n}" time="0.01"'
        cases.append(f"<testcase {attributes}>{failure}</testcase>\n")
    write(folder / "site_data/junit.xml", f'<testsuite name="pytest">\n{"".join(cases)}</testsuite>\n')


def write_requirements(folder: Path, count: int) -> None:
    """Write a tree of requirements, with ten children to a parent and 100 in each group."""
    pick = random.Random(7)
    lines = ["id,group,title,text,parents,owner"]
    for n in range(count):
        parent = f"R-{n // 10 - 1}" if n >= 10 else ""
        title, text = (" ".join(pick.choices(WORDS, k=words)) for words in (8, 30))
        lines.append(f"R-{n},g{n // 100},{title},{text},{parent},team{n % 7}")
    write(folder / "requirements.csv", "\n".join(lines) + "\n")


def requirements(folder: Path, count: int) -> None:
    """Write such a tree, and one tagged test for every 100 requirements."""
    write_requirements(folder, count)
    cases = []
    for start in range(0, count, 100):
        ids = ",".join(f"R-{n}" for n in range(start, min(start + 100, count)))
        cases.append(f'<testcase classname="tests.test_all" name="test_{start}" verifies="{ids}"/>\n')
    write(folder / "junit.xml", f'<testsuite name="pytest">\n{"".join(cases)}</testsuite>\n')
    sources = "requirements: {kind: requirements, path: requirements.csv}, unit: {kind: tests, path: junit.xml}"
    write(folder / "proofsite.yml", f"sources: {{{sources}}}\n")


def validation(folder: Path, count: int) -> None:
    """Write a validation with a file for each of its six layers."""
    pick = random.Random(7)
    for layer, words in LAYERS.items():
        scenes = [
            {"sceneId": f"s{n}", "archetype": f"g{n // 100}", layer: pick.choices(words, (19, 1))[0]}
            for n in range(count)
        ]
        write(folder / f"site_data/{layer}.json", json.dumps(scenes, indent=1))


SHAPES: dict[str, Callable[[Path, int], None]] = {
    shape.__name__: shape for shape in (ledger, one_group, plan, requirements, validation, tests)
}
