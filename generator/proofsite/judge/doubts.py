"""Holding back a green whose proof cannot be believed in full. This is the same for every kind."""

from typing import NamedTuple

from msgspec.structs import replace

from proofsite.model.facts import TWO_MEANINGS, Item, Link, Result
from proofsite.model.report import Ruling
from proofsite.model.runs import Break
from proofsite.model.verdicts import Layer


class Doubt(NamedTuple):
    """Why something that would be verified is not, and what to do about that."""

    reason: str
    next_step: str


def held_back(item: Item, ruling: Ruling, known_doubt: Doubt | None = None) -> Ruling:
    """Return a ruling as it is, or as `partial` if it says `verified` and there is cause to doubt that."""
    if ruling.layers and not all(result.run.is_sound for result in ruling.results):
        ruling = replace(ruling, layers=_held_layers(ruling))
    if ruling.verdict != "verified":
        return ruling
    doubt = _first_doubt(item, ruling) or known_doubt
    if doubt is None:
        return ruling
    return held(ruling, doubt)


def held(ruling: Ruling, doubt: Doubt) -> Ruling:
    """Return a ruling as `partial`, because of a doubt."""
    return replace(ruling, verdict="partial", reason=doubt.reason, next_step=doubt.next_step, basis=None)


def _first_doubt(item: Item, ruling: Ruling) -> Doubt | None:
    if TWO_MEANINGS in item.flags:
        return Doubt(
            "Its rows differ in their title or text, so its proof may be of only one.", "Give each its own id."
        )
    for result in ruling.results:
        if result.outcome == "verified" and not result.run.is_sound:
            return _about_run("Its pass", result)
    for link in item.links:
        # Even a link that the verdict does not rest on may have bad news, which typed proof must not outweigh.
        if doubt := _about_link(link, ruling):
            return doubt
    return None


def _about_link(link: Link, ruling: Ruling) -> Doubt | None:
    targets = link.targets
    name = "its tagged tests" if link.owner else link.quote(link.field)
    unsound = targets.unsound
    if unsound and (unsound.run.breaks or link in ruling.links):
        return _about_run(f"The result of {name}", unsound)
    if targets.doubtful:
        reason = f"A test of {name} is an expected failure, or its pass is in doubt."
        return Doubt(reason, "Make that test pass. Its own page says what is wrong.")
    if targets.weak:
        return Doubt(f"A result of {name} is only partial.", "Prove that in full. Its own page says how.")
    if targets.may_have_failed and targets.has_results:
        reason = f"A pass of {name} is from an earlier run, and a failure in this one may be its own."
        return Doubt(reason, "Find out what broke or failed to load, and run it again.")
    if targets.may_have_failed:
        reason = f"No test of {name} has a result, and a failure in this run may be theirs."
        return Doubt(reason, "Mend the run so that those tests report, or correct the name.")
    return None


def about_break(reason: str, sign: Break) -> Doubt:
    """Return the doubt that a broken run gives."""
    remedy = (
        "Fetch the results that are missing." if sign.environment else "Find out why the run broke, and run it again."
    )
    return Doubt(f"{reason} {sign.sentence}", remedy)


def _about_run(subject: str, result: Result) -> Doubt:
    if result.run.breaks:
        return about_break(f"{subject} is from a run that broke.", result.run.breaks[0])
    reason = f"{subject} is in {result.place.file}, which is left over: the last run did not write that file."
    return Doubt(reason, "Run it again under `proofsite run`, or delete the file.")


def _held_layers(ruling: Ruling) -> tuple[Layer, ...]:
    unsound = {result.check for result in ruling.results if not result.run.is_sound}
    layers = []
    for layer in ruling.layers:
        if layer.name in unsound and layer.verdict == "verified":
            layer = replace(layer, verdict="partial")
        layers.append(layer)
    return tuple(layers)
