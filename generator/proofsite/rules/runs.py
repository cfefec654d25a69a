"""Rules about runs, and about files that gave the report nothing."""

from proofsite.config.project import DATA_FOLDER
from proofsite.model.findings import Finding, Findings
from proofsite.model.problems import Place
from proofsite.model.runs import Break
from proofsite.model.wording import joined
from proofsite.rules.context import Context


def broken_run(context: Context) -> Findings:
    """Find each sign that a run did not finish, once."""
    sources: dict[Break, str] = {}
    for source in context.report.sources:
        for sign in source.breaks:
            sources.setdefault(sign, source.name)
    for sign in context.report.breaks:
        source_name = sources.get(sign, "")
        message = f"A run broke, so any pass of it is only partial. {sign.sentence} {_remedy(sign)}"
        subject = joined(" ", sign.place.file, sign.cause, sign.environment)
        yield Finding(source=source_name, place=sign.place, message=message, subject=subject)


def left_over_file(context: Context) -> Findings:
    """Find the result files that the last run of their source did not write."""
    message = (
        "The last run did not write this file, so its passes are only partial. "
        "Delete it or, if another command writes it, give each `proofsite run` its own --name."
    )
    for source in context.sources:
        runs = [run for run in source.runs if run.is_left_over and not (run.breaks or run.is_earlier)]
        for file in dict.fromkeys(run.files[0] for run in runs):
            yield _about_file(source.name, file, message)


def older_run(context: Context) -> Findings:
    """Find the runs of a per-run source that are from another commit than its latest."""
    for source in context.sources:
        runs = [run for run in source.runs if not run.is_earlier]
        dated = [(run.time, run.commit) for run in runs if run.time and run.commit]
        if not source.per_run or not dated:
            continue
        _, latest = max(dated)
        for run in {run.files: run for run in runs}.values():
            if run.commit not in ("", latest):
                problem = f"These results are from commit {run.commit[:7]}, and newer ones are from {latest[:7]}."
                yield _about_file(source.name, run.files[0], f"{problem} Run their command again.")


def empty_file(context: Context) -> Findings:
    """Find the files with no results, in sources that have others with some."""
    message = "This file has no results. If it should have some, check the step that produces it."
    for source in context.sources:
        if not source.items:
            continue
        broken = {sign.place.file for sign in source.breaks}
        for file in source.empty_files:
            if file not in broken:
                yield _about_file(source.name, file, message)


def unread_data(context: Context) -> Findings:
    """Find the data files that no source reads, and those in which a source's filter finds nothing."""
    for file in context.report.unread_files:
        remedy = f"Give it a source, which `proofsite init FILE` drafts, or move it out of {DATA_FOLDER}/."
        yield _about_file("", file, f"No source reads this file, so a failure in it would go unseen. {remedy}")
    for source in context.sources:
        if not source.items:
            continue
        problem = "The `records` filter yields nothing for this file, though it does for others."
        for file in source.filtered_files:
            yield _about_file(source.name, file, f"{problem} Make the filter fit it, or leave it out of `path`.")


def _remedy(sign: Break) -> str:
    if sign.cause == "untold":
        return "Read the file of `--junitxml` in its place, which shows undefined steps and failed fixtures too."
    if sign.command:
        return "See its output, and repeat `proofsite run` with the same --name and --env, or else delete this receipt."
    if sign.environment:
        return "Fetch its results, or take it out of `environments`."
    return "See the runner's output, and run it again."


def _about_file(source: str, file: str, message: str) -> Finding:
    return Finding(source=source, place=Place(file), message=message, subject=file)
