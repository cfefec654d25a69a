"""Rules about records, and about the files that they vouch for."""

from proofsite.config.sources import ClaimOptions
from proofsite.kinds.catalog import kind_named
from proofsite.kinds.claims.wording import own_covers
from proofsite.model.digests import digest
from proofsite.model.facts import HIDDEN
from proofsite.model.findings import Finding, Findings, about
from proofsite.model.problems import Place, quoted
from proofsite.rules.context import Context


def orphan_record(context: Context) -> Findings:
    """Find the records of ids that are gone."""
    for file, source, name in context.report.orphan_records:
        problem = (
            f"This is a record of {quoted(name)}, which is no claim of {quoted(source)}, so it counts for nothing."
        )
        message = f"{problem} If the id has changed, list it under `renamed`. If not, delete the file."
        yield Finding(source=source, id=name, place=Place(file), message=message, subject=file)


def empty_covers(context: Context) -> Findings:
    """Find the globs under `covers` that match no file. One of a whole source is found once, in the config."""
    for source in context.sources:
        claim_of, options = kind_named(source.kind).claim_of, context.options_of(source)
        if claim_of is None:
            continue
        shared = options.covers if isinstance(options, ClaimOptions) else ()
        for message, subject in _unmatched(context, shared):
            place = context.project.place("sources", source.name, "covers")
            yield Finding(source=source.name, place=place, message=message, subject=subject)
        for item in source.items:
            # The files of work that has not started may be yet to come.
            if item.private("covers") and claim_of(item).is_started:
                own = tuple(glob for glob in own_covers(item) if glob not in shared)
                for message, subject in _unmatched(context, own):
                    yield about(item, message, subject)


def _unmatched(context: Context, globs: tuple[str, ...]) -> list[tuple[str, str]]:
    """Return a message and a subject for each glob that matches no file."""
    assert context.prints
    found = []
    for glob in globs:
        if not context.prints.matches_a_file(glob):
            name = HIDDEN if context.project.hides("covers") else quoted(glob)
            problem = f"No file matches {name} under `covers`, so no change to one can make proof lapse."
            remedy = (
                "Write it from the project's folder. Files outside the repository, or that git ignores, never match."
            )
            found.append((f"{problem} {remedy}", digest(glob)))
    return found
