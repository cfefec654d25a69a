"""What holds for every kind of claim, once its own table has spoken: its children, and its environments."""

from msgspec.structs import replace

from proofsite.judge.doubts import Doubt, held
from proofsite.kinds.claims.gates import gates_of
from proofsite.kinds.claims.wording import required_environments
from proofsite.model.claims import BASES
from proofsite.model.environments import joined_standings, lacking
from proofsite.model.facts import Item
from proofsite.model.lapses import Change, Lapse
from proofsite.model.problems import quoted
from proofsite.model.report import Ruling
from proofsite.model.wording import listed

_MOST_LAPSES = 5


def with_parts(claim: Item, ruling: Ruling) -> Ruling:
    """Return a claim's ruling with how it stands in each environment. It is no better than its children allow."""
    if ruling.verdict == "excluded":
        return ruling
    standings = [each for gate in gates_of(claim) for each in gate.targets.standings]
    standings += [each for child in claim.children for each in child.standings]
    if standings:
        ruling = replace(ruling, standings=joined_standings(standings))
    if claim.children:
        ruling = _with_children(claim, ruling)
    if ruling.verdict == "verified" and required_environments(claim):
        ruling = _with_required_environments(claim, ruling)
    return ruling


def _with_children(claim: Item, ruling: Ruling) -> Ruling:
    worst = claim.children[0]
    if ruling.verdict == "verified" and worst.verdict != "verified":
        reason = f"Its own proof holds, but its child {quoted(worst.id)} is {worst.verdict}."
        ruling = held(ruling, Doubt(reason, f"Verify {quoted(worst.id)}. Its page says what it lacks."))
    if ruling.basis:
        bases = [ruling.basis, *[child.basis for child in claim.children if child.basis]]
        return replace(ruling, basis=max(bases, key=BASES.index))
    if ruling.verdict == "partial" and not ruling.lapses:
        return replace(ruling, lapses=_lapses_of_children(claim))
    return ruling


def _lapses_of_children(claim: Item) -> tuple[Lapse, ...]:
    """Return the lapses of a claim's children, if nothing else holds it back."""
    unproven = [child for child in claim.children if child.verdict != "verified"]
    if not all(child.lapse for child in unproven) or not all(gate.targets.all_passed for gate in gates_of(claim)):
        return ()
    return tuple(
        Lapse(child.lapse.run, (Change("child", child.id),)) for child in unproven[:_MOST_LAPSES] if child.lapse
    )


def _with_required_environments(claim: Item, ruling: Ruling) -> Ruling:
    required = required_environments(claim)
    if missing := lacking(required, [each.environment for each in ruling.standings if each.has_pass]):
        names = "an environment that it needs" if claim.is_hidden("environments") else listed(missing)
        return held(ruling, Doubt(f"It needs a pass on {names}, and has none there.", "Run its tests there."))
    passed_now = [each.environment for each in ruling.standings if each.has_pass_now]
    if ruling.basis == "run" and lacking(required, passed_now):
        return replace(ruling, basis="record")
    return ruling
