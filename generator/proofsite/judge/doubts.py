"""Holding back a green whose proof cannot be believed in full. This is the same for every kind."""

from typing import NamedTuple

from msgspec.structs import replace

from proofsite.model.facts import Item, Link, Result
from proofsite.model.report import Ruling
from proofsite.model.verdicts import Layer


class _Doubt(NamedTuple):
    reason: str
    next_step: str


def held_back(item: Item, ruling: Ruling) -> Ruling:
    """Return a ruling as it is, or as `partial` if it says `verified` and there is cause to doubt that."""
    if ruling.layers and not all(result.run.is_sound for result in ruling.results):
        ruling = replace(ruling, layers=_held_layers(ruling))
    if ruling.verdict != "verified":
        return ruling
    doubt = _first_doubt(item, ruling)
    if doubt is None:
        return ruling
    return replace(ruling, verdict="partial", reason=doubt.reason, next_step=doubt.next_step, basis=None)


def _first_doubt(item: Item, ruling: Ruling) -> _Doubt | None:
    for result in ruling.results:
        if result.outcome == "verified" and not result.run.is_sound:
            return _about_run("Its pass", result)
    for link in item.links:
        # Even a link that the verdict does not rest on may have bad news, which typed proof must not outweigh.
        if doubt := _about_link(link, ruling):
            return doubt
    return None


def _about_link(link: Link, ruling: Ruling) -> _Doubt | None:
    targets = link.targets
    unsound = targets.unsound
    if unsound and (unsound.run.breaks or link in ruling.links):
        return _about_run(f"The result of {link.quote(link.field)}", unsound)
    if targets.doubtful:
        reason = f"A test of {link.quote(link.field)} is an expected failure, or its pass is in doubt."
        return _Doubt(reason, "Make that test pass. Its own page says what is wrong.")
    if targets.may_have_failed and targets.has_results:
        reason = f"A pass of {link.quote(link.field)} is from an earlier run, and a failure in this one may be its own."
        return _Doubt(reason, "Find out what broke or failed to load, and run it again.")
    if targets.may_have_failed:
        reason = f"No test of {link.quote(link.field)} has a result, and a failure in this run may be theirs."
        return _Doubt(reason, "Mend the run so that those tests report, or correct the name.")
    return None


def _about_run(subject: str, result: Result) -> _Doubt:
    if result.run.breaks:
        reason = f"{subject} is from a run that broke. {result.run.breaks[0].sentence}"
        return _Doubt(reason, "Find out why the run broke, and run it again.")
    reason = f"{subject} is in {result.place.file}, which is left over: the last run did not write that file."
    return _Doubt(reason, "Run it again under `proofsite run`, or delete the file.")


def _held_layers(ruling: Ruling) -> tuple[Layer, ...]:
    unsound = {result.check for result in ruling.results if not result.run.is_sound}
    layers = []
    for layer in ruling.layers:
        if layer.name in unsound and layer.verdict == "verified":
            layer = replace(layer, verdict="partial")
        layers.append(layer)
    return tuple(layers)
