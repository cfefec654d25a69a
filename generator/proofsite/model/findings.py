"""Rules, and what they find."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import date
from typing import Generic, Literal, TypeVar

from msgspec import Struct

from proofsite.model.facts import Item, Key
from proofsite.model.problems import Place

Severity = Literal["error", "warning"]
RuleSetting = Literal["error", "warning", "off"]
# Only rules that need nothing but `data` may appear in generated pages.
Needs = Literal["data", "docs", "clock", "git", "files", "history"]
Given = TypeVar("Given")


class Waived(Struct, frozen=True):
    """The waiver that covers a finding."""

    reason: str
    until: date
    expired: bool = False


class Finding(Struct, frozen=True, kw_only=True):
    """One fault that a rule found. Its rule and severity are filled in by whatever ran the rule."""

    rule: str = ""
    severity: Severity = "error"
    source: str = ""
    group: str = ""
    id: str = ""
    place: Place
    message: str
    # Tells apart findings of one rule about one item, in words that don't change from run to run.
    subject: str = ""
    # How far a limit is overstepped, so that an old finding that grew counts as new.
    excess: int = 0
    waiver: Waived | None = None

    @property
    def key(self) -> Key:
        """The key of the item that it is about, if it is about one."""
        return self.source, self.group, self.id

    @property
    def waived(self) -> bool:
        """Whether a waiver lets it through today."""
        return self.waiver is not None and not self.waiver.expired


Findings = Iterator[Finding]


@dataclass(frozen=True)
class Rule(Generic[Given]):
    """A check on a report. `Given` is what the check takes: a kind's `Scope`, or the `Context`."""

    name: str
    default: RuleSetting
    # Rules are listed from the lowest number up, wherever they are defined.
    position: int
    # None for the two rules whose findings come from applying the waivers.
    check: Callable[[Given], Findings] | None
    summary: str
    needs: Needs = "data"


def about(item: Item, message: str, subject: str = "") -> Finding:
    """Return a finding about an item, at the item's place."""
    return Finding(source=item.source, group=item.group, id=item.id, place=item.place, message=message, subject=subject)
