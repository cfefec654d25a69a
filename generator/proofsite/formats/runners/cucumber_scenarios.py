"""The elements of a feature in Cucumber JSON to its scenarios, each with its background and a name of its own."""

import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from proofsite.files.layout import Record
from proofsite.files.tree import to_json
from proofsite.formats.runners.cucumber_steps import Step, is_hook, is_of_behave, is_of_pytest, status_of, steps_in
from proofsite.formats.runners.nested_records import records_under
from proofsite.kinds.tests.spelling import normal
from proofsite.model.digests import digest

# The ends of the id of an outline's row. The JVM and Ruby count its table's header as row 1.
_NUMBERED_ROW = re.compile(r";([^;]*);(\d{1,9})\Z")
_PYTEST_PARAMETERS = re.compile(r"test\w*\[(.*)\]", re.DOTALL)
# The keys of a step that say what it does.
_CONTENT = ("name", "arguments", "rows", "docstring", "table", "text")


@dataclass
class Scenario:
    """One run of a scenario, or of one row of an outline."""

    element: Record
    name: str
    # With those of its background, and its hooks.
    steps: list[Step]
    has_own_steps: bool
    was_retried: bool = False


def scenarios_in(elements: Sequence[Record]) -> tuple[list[Scenario], list[Step]]:
    """Return a feature's scenarios, and the steps of any background that no scenario follows."""
    scenarios: list[Scenario] = []
    background: list[Step] = []
    in_backgrounds: set[str] = set()
    for element, is_template in zip(elements, _which_are_templates(elements), strict=True):
        steps = list(steps_in(element))
        if is_template:
            in_backgrounds.update(step.text("location") for step in records_under(element, "steps"))
            background += [step for step in steps if step.status]
            # Under a Rule, behave gives a scenario's status to the background after it.
            (scenarios[-1].steps if scenarios else background).extend(_own_status(element))
        elif _type_of(element) == "background":
            background += [*steps, *_own_status(element)]
        else:
            has_own_steps = any(_is_own(step, element, in_backgrounds) for step in records_under(element, "steps"))
            steps = [*background, *steps, *_own_status(element)]
            scenarios.append(Scenario(element, _name_of(element), steps, has_own_steps))
            background = []
    return _last_tries(scenarios), background


def _is_own(step: Record, scenario: Record, in_backgrounds: set[str]) -> bool:
    """Tell whether a step is no hook, nor one that behave or pytest-bdd copied from a background."""
    if is_of_behave(step):
        return step.text("location") not in in_backgrounds
    if is_of_pytest(step):
        with suppress(ValueError):
            return int(step.text("line")) > int(scenario.text("line"))
    return not is_hook(step)


def _type_of(element: Record) -> str:
    return (element.text("type") or element.text("keyword")).lower()


def _which_are_templates(elements: Sequence[Record]) -> list[bool]:
    """Tell for each element whether it only repeats the feature's text, and its steps are run as parts of others.

    behave writes a background that way. Old runners do so with an outline, and then give its rows.
    """
    answers = []
    keyword_of_next = None
    for element in reversed(elements):
        if _type_of(element) == "background":
            answers.append(is_of_behave(element))
        elif _type_of(element) == "scenario_outline":
            answers.append(element.text("keyword") == keyword_of_next)
            keyword_of_next = None
        else:
            answers.append(False)
            keyword_of_next = element.text("keyword")
    return answers[::-1]


def _own_status(element: Record) -> list[Step]:
    if status := status_of(element):
        return [Step(status, "scenario", "Scenario", element)]
    return []


def _name_of(element: Record) -> str:
    """Return a scenario's name, with what its runner calls its row of examples."""
    name, written_id = element.text("name") or "(unnamed)", element.text("id")
    if parameters := _PYTEST_PARAMETERS.fullmatch(written_id):
        return _with_example(name, parameters[1])
    row = _NUMBERED_ROW.search(written_id)
    # The id of a plain scenario may end so too, if it is named by a number.
    if row and ";" in written_id[: row.start()] and name.rpartition(";")[2] != row[2]:
        return _with_example(name, f"{row[1]} {int(row[2]) - 1}".strip())
    return name


def _with_example(name: str, example: str) -> str:
    return f"{name} [example {example}]"


def _last_tries(scenarios: Sequence[Scenario]) -> list[Scenario]:
    """Leave out the tries that behave repeated. From other runners, a repeat may be a run in another browser."""
    kept: list[Scenario] = []
    for scenario in scenarios:
        if kept and _is_retry(kept[-1], scenario):
            scenario.was_retried = True
            kept.pop()
        kept.append(scenario)
    return kept


def _is_retry(first: Scenario, second: Scenario) -> bool:
    if not is_of_behave(second.element) or second.element.text("status") not in ("passed", "failed", "error"):
        return False
    is_same = (first.name, _position(first)) == (second.name, _position(second))
    return is_same and first.element.text("status") in ("failed", "error", "hook_error")


def _position(scenario: Scenario) -> str:
    return scenario.element.text("line") or scenario.element.text("location")


def distinct_names(namesakes: Sequence[Scenario]) -> list[str]:
    """Return names for the scenarios of one feature that share a name. Runs of one scenario still share theirs.

    They differ by a hash of their steps. A number would pass to another scenario whenever only some are run.
    """
    if len(namesakes) == 1:
        return [namesakes[0].name]
    keys = [(_hash_of_steps(scenario.element), _position(scenario)) for scenario in namesakes]
    if len(set(keys)) == 1:
        return [scenario.name for scenario in namesakes]
    uses: Counter[str] = Counter()
    examples = {}
    for hashed, position in dict.fromkeys(keys):
        uses[hashed] += 1
        examples[hashed, position] = hashed if uses[hashed] == 1 else f"{hashed} {uses[hashed]}"
    return [_with_example(namesakes[0].name, examples[key]) for key in keys]


def _hash_of_steps(element: Record) -> str:
    steps = [step for step in records_under(element, "steps") if not is_hook(step)]
    content = [[_without_lines(step.text(key)) for key in _CONTENT] for step in steps]
    # The id has the name of its Rule.
    return digest(normal(to_json([element.text("id"), content])), 6)


def _without_lines(json_text: str) -> str:
    return re.sub(r'"line":\d+', "", json_text)
