"""The stored form of a source's results, back to facts."""

from collections.abc import Sequence
from functools import cache

from msgspec.structs import replace

from proofsite.model.facts import Item, Result, SourceFacts
from proofsite.model.kept import KeptItem, KeptResult, KeptRun, KeptSource
from proofsite.model.problems import Place
from proofsite.model.runs import Break, Run, all_breaks


def restored(kept: KeptSource, like: SourceFacts, is_repeat: bool = False, breaks: Sequence[Break] = ()) -> SourceFacts:
    """Return a source with kept results in place of its own. In a repeated report, they are as they were there.

    `breaks` are of commands that left no file. Any may be an absent source's, or else those of a run's environment.
    """
    runs = []
    for run in kept.runs:
        own = [sign for sign in breaks if sign.command and sign.command.may_be_for(run.environment)]
        runs.append(_run(run, kept.name, is_repeat, breaks if like.presence == "absent" else own))
    return replace(
        like,
        presence="carried" if all(run.is_earlier for run in runs) else "present",
        files=tuple(dict.fromkeys(file for run in runs for file in run.files)),
        runs=tuple(runs),
        items=tuple(_item(item, kept.name, runs) for item in kept.items),
        vocabulary=kept.vocabulary,
        fields=kept.fields,
        ids_span_groups=kept.ids_span_groups,
    )


def _run(run: KeptRun, source: str, is_repeat: bool, breaks: Sequence[Break]) -> Run:
    return Run(
        source,
        run.files,
        is_earlier=run.was_carried or not is_repeat,
        commit=run.commit,
        time=run.time,
        environment=run.environment,
        ci_url=run.ci_url,
        breaks=all_breaks([run.breaks, breaks]),
        is_left_over=run.is_left_over,
    )


def _item(item: KeptItem, source: str, runs: list[Run]) -> Item:
    return Item(
        source=source,
        group=item.group,
        id=item.id,
        status=item.status,
        place=Place(*item.place),
        results=tuple(_result(result, runs[result.run]) for result in item.results),
        known=item.known,
        fields=item.fields,
        flags=_shared(item.flags),
        outline=item.outline,
        other_files=item.other_files,
        kept_verdict=item.verdict,
        link_keys=item.link_keys,
    )


def _result(result: KeptResult, run: Run) -> Result:
    return Result(
        check=result.check,
        word=result.word,
        outcome=result.outcome,
        run=run,
        place=Place(*result.place),
        seconds=result.seconds,
        own_day=result.day,
        under=result.under,
        known=result.known,
        fields=result.fields,
        flags=_shared(result.flags),
    )


@cache  # A set is larger than the result that has it.
def _shared(flags: tuple[str, ...]) -> frozenset[str]:
    return frozenset(flags)
