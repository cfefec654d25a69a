"""The results that a report keeps for later runs: those of each optional source, with what they vouch for."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache

from proofsite.config.project import Project
from proofsite.kinds.catalog import kind_named
from proofsite.model import tags
from proofsite.model.claims import hash_of_pairs, name_of_test
from proofsite.model.digests import digest
from proofsite.model.facts import CONTESTED, DEFAULT_GROUP, Facts, Fields, Item, Key, Result, SourceFacts
from proofsite.model.kept import Kept, KeptClaim, KeptItem, KeptPlace, KeptResult, KeptRun, KeptSource
from proofsite.model.problems import Place
from proofsite.model.published import PublishedRun, identity_of
from proofsite.model.report import JudgedItem, Report
from proofsite.model.runs import Run
from proofsite.proof.claim_index import ClaimIndex
from proofsite.proof.fingerprints import Fingerprints


def kept_of(
    facts: Facts, report: Report, prints: Fingerprints, now: PublishedRun | None, before: Kept | None
) -> Kept | None:
    """Return what a report keeps. With no optional source, that is nothing.

    The other per-run sources are kept too, so that this report can be made again when a slow suite ends late.
    """
    options = prints.project.config.sources
    optional = {name for name, own in options.items() if own.optional and not kind_named(own.kind).claim_of}
    if not optional:
        return None
    keeper = _Keeper(facts, report, prints, now, before)
    claims_before = {source.name: source.claims for source in before.sources} if before else {}
    sources = []
    for source in facts.sources:
        if source.presence == "absent" or kind_named(source.kind).claim_of:
            continue
        if source.name in optional or source.per_run:
            # An environment's earlier passes are all replaced if it ran again.
            current = _environments_of_this_run(source)
            claims = [claim for claim in claims_before.get(source.name, ()) if claim.environment not in current]
            claims += keeper.claims_on(source, current, only_outdated=source.name not in optional)
            sources.append(keeper.source(source, claims))
    hiding = hiding_of(prints.project)
    # The job that brought them must leave them on the branch once, also if it builds the site again.
    outdated = before.outdated if before and now and now.late_commit and before.hiding == hiding else ()
    return Kept(tuple(sources), facts.breaks, hiding, outdated)


def hiding_of(project: Project) -> str:
    """Return a hash of all that a project's config hides."""
    lists = {
        name: " ".join(options.hide_fields) for name, options in project.config.sources.items() if options.hide_fields
    }
    return hash_of_pairs(lists | {"": " ".join(project.config.hide_fields)})


def _environments_of_this_run(source: SourceFacts) -> set[str]:
    if source.presence == "carried":
        return set()
    return {run.environment for run in source.runs if not run.is_earlier}


class _Keeper:
    """Turns the sources of one report into their stored form."""

    def __init__(
        self, facts: Facts, report: Report, prints: Fingerprints, now: PublishedRun | None, before: Kept | None
    ) -> None:
        self._report = report
        self._prints = prints
        self._now = now
        self._index = ClaimIndex(prints.project, facts)
        self._claims = [item for item in report.items if self._index.has_claims(item.source)]
        self._links = {link.key: link for item in self._claims for link in item.links_of("verified-by")}
        self._key_of_files = cache(self._stored_files)
        self._test_files: dict[str, dict[str, str]] = {}
        for kept in before.sources if before else ():
            self._test_files |= kept.test_files
        self._link_keys: dict[Key, list[str]] = {}
        for key, link in self._links.items():
            for test in link.targets.items:
                self._link_keys.setdefault(identity_of(*test), []).append(key)

    def source(self, source: SourceFacts, claims: Sequence[KeptClaim]) -> KeptSource:
        """Return a source as it is kept."""
        runs = [run for run in source.runs if run.is_earlier or source.presence != "carried"]
        numbers = {id(run): number for number, run in enumerate(runs)}
        environments = {run.environment for run in runs}
        claims = [claim for claim in claims if claim.environment in environments]
        passing = self._passing_elsewhere(source)
        return KeptSource(
            name=source.name,
            kind=source.kind,
            runs=tuple(map(self._run, runs)),
            items=tuple(self._item(item, source, numbers, passing) for item in source.items),
            claims=tuple(claims),
            test_files={key: self._test_files[key] for claim in claims for key in claim.tests},
            vocabulary=source.vocabulary,
            fields=dict(source.fields),
            ids_span_groups=source.ids_span_groups,
        )

    def claims_on(self, source: SourceFacts, environments: set[str], only_outdated: bool) -> Iterator[KeptClaim]:
        """Yield what a source's passes in some environments vouch for, or why they vouch for nothing."""
        named = {key for key, link in self._links.items() if any(test[0] == source.name for test in link.targets.items)}
        for item in self._claims:
            if not any(link.key in named for link in item.links_of("verified-by")):
                continue
            own = [lapse for lapse in item.lapses if lapse.run.source == source.name and not lapse.run.is_earlier]
            outdated = {lapse.run.environment: lapse.changes for lapse in own}
            for environment in sorted(environments):
                if changes := outdated.get(environment):
                    identity, claim_hash = self._index.identity(item), self._index.claim_of(item).hash
                    yield KeptClaim(*identity, claim_hash, "", environment=environment, outdated=changes)
                elif not only_outdated:
                    yield self._claim(item, source.name, environment)

    def _claim(self, item: JudgedItem, source: str, environment: str) -> KeptClaim:
        claim, prints = self._index.claim_of(item), self._prints
        tests = tuple(self._key_of_files(link.key, source) for link in item.links_of("verified-by"))
        # The hash of a short hidden text could be guessed.
        parts = {} if prints.project.hides(*claim.parts) else claim.hashes
        identity = self._index.identity(item)
        return KeptClaim(*identity, claim.hash, prints.covers_hash(claim), tests, parts, environment)

    def _stored_files(self, link_key: str, source: str) -> str:
        """Note the files of a link's tests in one source, and return the key that they stand under."""
        paths = self._prints.test_files(self._report, self._links[link_key], [source])
        hashes = {digest(path): self._prints.tree.hash(path) for path in paths}
        key = hash_of_pairs(hashes)
        self._test_files[key] = hashes
        return key

    def _passing_elsewhere(self, source: SourceFacts) -> set[str]:
        """Return the names of the tests that have passed in other sources."""
        passing: set[str] = set()
        for other in self._report.sources:
            if other.name != source.name and other.has_tests:
                passing.update(name_of_test(test.group, test.id) for test in other.items if test.verdict == "verified")
        return passing

    def _run(self, run: Run) -> KeptRun:
        commit, time = run.commit, run.time
        if self._now and not run.is_earlier:
            commit, time = commit or self._now.commit, time or self._now.time
        return KeptRun(
            run.files, commit, time, run.environment, run.ci_url, run.breaks, run.is_left_over, run.is_earlier
        )

    def _item(self, item: Item, source: SourceFacts, runs: dict[int, int], passing: set[str]) -> KeptItem:
        is_contested = name_of_test(item.group, item.id) in passing
        results = tuple(_result(result, runs[id(result.run)], is_contested) for result in item.results)
        verdict, link_keys, outline = item.kept_verdict, item.link_keys, item.outline
        if item.originals or any(result.originals for result in item.results):
            kind = kind_named(source.kind)
            verdict = verdict or kind.ruling_for(item, source).verdict
            identity = identity_of(item.source, item.group or DEFAULT_GROUP, item.id)
            link_keys = tuple(sorted({*link_keys, *self._link_keys.get(identity, ()), *_as_near(kind.tags_of(item))}))
            outline = ()  # It has the names of the suites, which hiding does not look at.
        return KeptItem(
            item.group,
            item.id,
            item.status,
            _place(item.place),
            results,
            _filled(item.known),
            outline,
            tuple(dict.fromkeys(item.other_files)),
            dict(item.fields),
            tuple(sorted(item.flags)),
            verdict,
            link_keys,
        )


def _as_near(own: Iterable[tags.Tag]) -> Iterator[str]:
    """Yield what keeps the failure behind each hidden tag for a claim that is added later."""
    for tag in own:
        if tag.is_hidden and tag.sort != tags.FREE:
            yield from [tag.name] if tag.sort == tags.NEAR else tags.near_tags(tag.name)


def _result(result: Result, run: int, is_contested: bool) -> KeptResult:
    flags = result.flags
    if is_contested and result.outcome != "verified" and not result.run.is_earlier:
        flags |= {CONTESTED}
    return KeptResult(
        run,
        result.check,
        result.word,
        result.outcome,
        _place(result.place),
        _filled(result.known),
        result.seconds,
        result.own_day,
        tuple(sorted(flags)),
        dict(result.fields),
        result.under,
    )


def _place(place: Place) -> KeptPlace:
    return place.file, place.line, place.record


def _filled(known: Fields) -> dict[str, str]:
    return {name: value for name, value in known.items() if value}
