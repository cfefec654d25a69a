"""`environment: FIELD`: giving each result the environment that its own row or case names."""

from msgspec.structs import replace

from proofsite.files.tree import name_key
from proofsite.kinds.reader import SourceReader
from proofsite.model.environments import within
from proofsite.model.facts import Item, SourceFacts
from proofsite.model.problems import quoted
from proofsite.model.runs import Run
from proofsite.model.wording import visible


def with_environments(reader: SourceReader, source: SourceFacts) -> SourceFacts:
    """Return a source with the environments that it needs, and with a run for each one that a field names."""
    options = reader.options
    source = replace(source, environments=options.environments, environments_place=reader.place("environments"))
    if not options.environment:
        return source
    splitter = _Splitter(options.environment)
    items = tuple(map(splitter.with_its_file, list(map(splitter.placed, source.items))))
    if items and not splitter.runs:
        problem = f"no result has a value for {quoted(options.environment)}"
        reader.problems.add(reader.place("environment"), problem, "name the field that tells where each one ran")
    in_use = {id(result.run) for item in items for result in item.results}
    was_split = {run for run, _ in splitter.runs}
    whole = [run for run in source.runs if id(run) in in_use or id(run) not in was_split]
    return replace(source, items=items, runs=(*whole, *splitter.runs.values()))


class _Splitter:
    """Splits the run of each file by a field of its items."""

    def __init__(self, field: str) -> None:
        self._key = name_key(field)
        self._spellings: dict[str, str] = {}
        # By the `id` of the file's run, and the environment.
        self.runs: dict[tuple[int, str], Run] = {}
        # Some test has its environment in its name, as one with a parameter for the browser does.
        self._differs_by_test = False
        self._runs_of_file: dict[int, list[Run]] = {}

    def placed(self, item: Item) -> Item:
        """Return an item with its field taken out, and the results of its own row in that environment."""
        written = [visible(value) for name, value in item.fields.items() if name_key(name) == self._key]
        if not written:
            return item
        environment = self._spellings.setdefault(written[0].casefold(), written[0])
        self._differs_by_test |= f"[{environment}" in item.id or f"{environment}]" in item.id
        results = []
        for result in item.results:
            if result.place == item.place:
                result = replace(result, run=self._run_in(result.run, environment))
            results.append(result)
        fields = {name: value for name, value in item.fields.items() if name_key(name) != self._key}
        return replace(item, fields=fields, results=tuple(results))

    def with_its_file(self, item: Item) -> Item:
        """Return a test that did not pass, and so may have told no environment, in the only one that its file has."""
        if len(item.results) != 1:
            return item
        (result,) = item.results
        runs = self._runs_of_file.get(id(result.run), ())
        if result.check != "test" or result.outcome == "verified" or len(runs) != 1 or self._differs_by_test:
            return item
        return replace(item, results=(replace(result, run=runs[0]),))

    def _run_in(self, run: Run, environment: str) -> Run:
        key = id(run), environment
        if key not in self.runs:
            self.runs[key] = replace(run, environment=within(run.environment, environment))
            self._runs_of_file.setdefault(id(run), []).append(self.runs[key])
        return self.runs[key]
