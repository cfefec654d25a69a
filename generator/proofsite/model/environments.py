"""Environments: the platforms, browsers or rigs that results come from, and how an item stands in each."""

from collections.abc import Collection, Iterable
from functools import lru_cache

from msgspec import Struct

from proofsite.model.grouping import grouped
from proofsite.model.verdicts import RANK, Verdict

# In a source's path, it stands for the name of the environment that a file is from.
IN_PATH = "{env}"
# What a sentence calls the environment of results that name none.
UNNAMED = "an unnamed environment"
# Joins the name that a whole file or command has to that of one result in it, as in `linux/webkit`.
_WITHIN = "/"

# A check passes; only an item is verified.
OUTCOME_WORDS: dict[Verdict, str] = {"verified": "passed", "partial": "partly passed", "unverified": "not passed"}


class Standing(Struct, frozen=True, gc=False, cache_hash=True):
    """What an item's results in one environment come to."""

    environment: str
    verdict: Verdict
    # Some check has a pass there that counts in full, and one of those is of this run.
    has_pass: bool = False
    has_pass_now: bool = False
    # Some pass there would count, if it had not lapsed.
    has_lapse: bool = False
    # There is no result there, though a claim or one below it needs a pass.
    is_missing: bool = False


# Most items stand as many others do, so they share these.
standing = lru_cache(maxsize=1024)(Standing)


def outcome_word(verdict: Verdict | None) -> str:
    """Return what pages call the outcome of some checks, or the lack of one."""
    if verdict is None:
        return "no result"
    return OUTCOME_WORDS.get(verdict, verdict)


def within(outer: str, inner: str) -> str:
    """Return the name of an environment inside another. Either may be empty."""
    if not inner:
        return outer
    if not outer or is_of(inner, outer):
        return inner
    return f"{outer}{_WITHIN}{inner}"


def is_of(environment: str, wanted: str) -> bool:
    """Tell whether an environment is the wanted one, or has it as a part. Letter case does not count."""
    return f"{_WITHIN}{wanted}{_WITHIN}".casefold() in f"{_WITHIN}{environment}{_WITHIN}".casefold()


def lacking(wanted: Iterable[str], environments: Collection[str]) -> list[str]:
    """Return the wanted environments that are not among some others."""
    return [name for name in wanted if not any(is_of(environment, name) for environment in environments)]


def together(verdicts: Iterable[Verdict]) -> Verdict:
    """Return what some verdicts come to where all must hold. The excluded ones are left aside."""
    counted = set(verdicts) - {"excluded"}
    if "failed" not in counted and len(counted) > 1 and counted & {"verified", "partial"}:
        return "partial"
    return min(counted, key=RANK.__getitem__, default="excluded")


@lru_cache(maxsize=1024)
def joined_standings(standings: frozenset[Standing]) -> tuple[Standing, ...]:
    """Return one standing for each environment that some parts of a claim have results in."""
    joined = []
    for environment, own in sorted(grouped(standings, lambda each: each.environment).items()):
        verdict = together(each.verdict for each in own)
        has_pass, has_pass_now = any(each.has_pass for each in own), any(each.has_pass_now for each in own)
        has_lapse, is_missing = any(each.has_lapse for each in own), all(each.is_missing for each in own)
        joined.append(standing(environment, verdict, has_pass, has_pass_now, has_lapse, is_missing))
    return tuple(joined)
