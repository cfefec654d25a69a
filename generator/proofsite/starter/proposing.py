"""Looking at like files of no known format, to propose one mapping for them."""

import json
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from proofsite.files.data_file import DataFile
from proofsite.files.layout import Layout
from proofsite.files.markdown.tables import tables_in
from proofsite.files.records import read_records, read_table, tree_of
from proofsite.files.tree import Tree
from proofsite.model.problems import InputError
from proofsite.starter import hints
from proofsite.starter.columns import Object, has_codes, is_duration, plain_columns
from proofsite.starter.identity import main_id_of_results
from proofsite.starter.nested_status import nested_status
from proofsite.starter.proposal import Proposal
from proofsite.starter.recipes import recipe_for
from proofsite.starter.record_sets import RecordSet, jq_step, record_sets
from proofsite.starter.row_mapping import proposal_for
from proofsite.starter.tree_filters import Filter, contradicting, filter_for, signs_of_records, with_signs

# With more places than this that may speak of a failure, the records are hardly the right ones.
_MOST_SIGNS = 25
_TYPED_FAILURES = """\
# A failure that is typed here counts. A pass needs a linked result.
| if @STATUS@ | tostring | test("fail|error|broken|crash|time.?out"; "i")
  then .evidence = ([(.evidence | values), {kind: "recorded-note", source: "Its status", result: "fail"}] | flatten)
  else . end"""
# A filter is given the rows of every table in a document.
_OWN_TABLES = """\
# Other tables are left out. One with ids and a status is refused, as it may lack only the name of the id column.
.[] | select(has(@ID@) or (has(@STATUS@) and any(.[]; tostring | test("^[A-Z][A-Za-z_-]*[0-9]"))))"""
# A ledger would publish these, and a source of tests does not.
_OF_RUNNERS = {"stdout", "stderr", "output", "stack", "stacktrace", "traceback", "trace", "classname"}


def propose(files: Sequence[DataFile], sheet: str = "") -> Proposal | None:
    """Return the likeliest mapping of some like files, if anything in them looks like claims or results."""
    proposal = _for_files(files, sheet)
    if proposal and proposal.kind == "requirements":
        return _with_typed_failures(proposal, is_document=files[0].syntax == "markdown")
    return proposal


def _with_typed_failures(proposal: Proposal, is_document: bool) -> Proposal:
    """Return requirements that fail where their status says so. Any other status is only shown, a pass too."""
    if hints.keys_of(proposal.words).isdisjoint(hints.TEST_WORDS):
        return proposal
    each = proposal.records or ".[]"
    if is_document and proposal.id:
        each = _OWN_TABLES.replace("@ID@", json.dumps(proposal.id[0])).replace("@STATUS@", json.dumps(proposal.status))
    records = f"{each}\n{_TYPED_FAILURES.replace('@STATUS@', jq_step(proposal.status))}"
    return replace(proposal, records=records)


def _for_files(files: Sequence[DataFile], sheet: str) -> Proposal | None:
    if files[0].syntax == "markdown":
        return _for_documents(files)
    if files[0].is_table:
        return _for_tables(files, Layout(sheet=sheet))
    trees = [tree_of(file) for file in files]
    # A filter that fails on these files was a wrong guess, and no fault of theirs.
    with suppress(InputError):
        if recipe := recipe_for(trees[0]):
            return _by_recipe(files, recipe)
    with suppress(InputError):
        return _for_trees(files, trees)
    return None


def _by_recipe(files: Sequence[DataFile], recipe: Proposal) -> Proposal:
    rows, _ = _selected(files, Layout(filter=recipe.records))
    columns = plain_columns(rows)
    # A suite that runs in only one environment need not name it.
    environment = recipe.environment if len(set(columns.get(recipe.environment, ()))) > 1 else ""
    return replace(recipe, words=Counter(columns.get(recipe.status, ())), rows=len(rows), environment=environment)


def _for_documents(files: Sequence[DataFile]) -> Proposal | None:
    """Return the mapping of the Markdown tables that share an id column, and have the most rows."""
    id_columns = dict.fromkeys(_id_column(table.columns) for table in tables_in(files[0].markdown))
    proposals = []
    for main in filter(None, id_columns):
        rows: list[Object] = []
        names: list[str] = []
        for file in files:
            own = read_table(file, Layout(names=(main,), id=(main,))).rows
            rows += [row.values | {hints.OUTLINE: row.group} for row in own]
            names += [file.name] * len(own)
        if proposal := proposal_for(rows, names, main=main):
            # Manuals have tables of words and their meanings, which have no ids.
            has_ids = hints.key_of(main).endswith("id") or has_codes(plain_columns(rows)[main])
            proposals.append(_in_layers(replace(proposal, is_sure=proposal.is_sure and has_ids), rows))
    best = max(proposals, key=lambda proposal: (proposal.is_sure, proposal.rows), default=None)
    if best is None:
        return None
    # A row is in the group of its heading unasked.
    fields = tuple(name for name in best.field_names if name != hints.OUTLINE)
    return replace(best, group="" if best.group == hints.OUTLINE else best.group, field_names=fields)


def _id_column(columns: Sequence[str]) -> str:
    return hints.first_named(columns, ("id", *hints.REQUIREMENT_ID_NAMES, "testid", "testcaseid")) or columns[0]


def _in_layers(proposal: Proposal, rows: Sequence[Object]) -> Proposal:
    """Return a table with several columns of results as a validation, which needs a pass in each."""
    if not proposal.layers:
        return proposal
    columns = plain_columns(rows)
    words = Counter(word for layer in proposal.layers for word in columns[layer])
    return replace(proposal, kind="validation", words=words)


def _for_tables(files: Sequence[DataFile], layout: Layout) -> Proposal | None:
    rows, names = _selected(files, layout)
    proposal = proposal_for(rows, names)
    if proposal and _lacks_header(proposal):
        table = read_table(files[0], layout)
        width = len(table.columns) + table.left_out
        layout = replace(layout, columns=tuple(f"column{number}" for number in range(1, width + 1)))
        rows, names = _selected(files, layout)
        proposal = proposal_for(rows, names)
    if proposal is None:
        return None
    proposal = replace(proposal, columns=layout.columns, sheet=layout.sheet)
    if proposal.has_claims or proposal.layers:
        return _in_layers(proposal, rows)
    if signs := contradicting(signs_of_records(rows, proposal.status), rows, proposal.status):
        chosen = with_signs(RecordSet("", rows, rows), proposal.status, "", signs, ())
        rows, _ = _selected(files, replace(layout, filter=chosen.text))
        return _with_filter(replace(proposal, words=Counter(plain_columns(rows)[proposal.status])), chosen)
    return proposal


def _lacks_header(proposal: Proposal) -> bool:
    """Tell whether the "header" of the status column is a word like those below it."""
    if not proposal.status:
        return False
    all_are_results = hints.RESULT_WORDS.issuperset(hints.keys_of([proposal.status, *proposal.words]))
    return all_are_results or proposal.status in proposal.words


def _for_trees(files: Sequence[DataFile], trees: Sequence[Tree]) -> Proposal | None:
    if nested := nested_status(trees):
        trees = [nested.added_to(tree) for tree in trees]
    found = [(proposal, records) for records in record_sets(trees) if (proposal := proposal_for(records.rows))]
    if not found:
        return None
    first, records = max(found, key=lambda pair: _standing(*pair))
    columns = plain_columns(records.rows)
    columns.pop(first.status, None)
    main = first.id[0] if first.id else main_id_of_results(columns)
    chosen = filter_for(trees, records, first, main or hints.UNDECIDED, _top_of(files[0], trees[0]))
    if chosen is None or len(chosen.signs) > _MOST_SIGNS:
        return None
    if nested:
        chosen = chosen._replace(text=f"{nested.as_jq} |\n{chosen.text or '.[]'}")
    rows, names = _selected(files, Layout(filter=chosen.text))
    # The filter has made one word of them all, so they are no layers.
    folded_in = {sign.path[0] for sign in chosen.signs if len(sign.path) == 1} - {first.status}
    rows = [{name: value for name, value in row.items() if name not in folded_in} for row in rows]
    proposal = proposal_for(rows, names, first.status)
    if proposal is None or (proposal.has_claims and not first.has_claims):
        return None
    if proposal.layers:
        proposal = replace(proposal, layers=(), is_contested=True)
    if not proposal.has_claims and _are_tests(records.rows, proposal):
        proposal = replace(proposal, kind="tests", title="")
    shape = frozenset(Layout(filter=records.filter).filter_fields)
    return _with_filter(replace(proposal, shape=shape), chosen)


def _top_of(file: DataFile, tree: Tree) -> str:
    """Return the tag of an XML file's root."""
    if file.syntax == "xml" and isinstance(tree, dict):
        return next(iter(tree))
    return ""


def _standing(proposal: Proposal, records: RecordSet) -> tuple[bool, bool, int, int]:
    """Return what sets of records are ranked by. A whole file is a record only if nothing in it is."""
    is_plausible = proposal.is_sure or hints.is_status_name(proposal.status) or proposal.kind == "requirements"
    has_tested = not hints.keys_of(proposal.words).isdisjoint(hints.TEST_WORDS)
    if records.filter == ".":
        return is_plausible, has_tested, 0, 0
    return is_plausible, has_tested, round(proposal.score), proposal.rows


def _are_tests(rows: Sequence[Object], proposal: Proposal) -> bool:
    """Tell whether results are a runner's, by their times or their captured output."""
    if not _OF_RUNNERS.isdisjoint(hints.keys_of(name for row in rows for name in row)):
        return True
    # A test has only three verdicts, which may be too few for a team's own words.
    has_plain_words = not replace(proposal, kind="tests").undecided_words
    return has_plain_words and any(is_duration(name, values) for name, values in plain_columns(rows).items())


def _with_filter(proposal: Proposal, chosen: Filter) -> Proposal:
    open_words = frozenset(sign.word for sign in chosen.contradicting)
    failures = [sign.word for sign in chosen.signs if sign.sort != "word" and sign.word not in open_words]
    if failures and not open_words:
        failures = ["fail*"]
    return replace(proposal, records=chosen.text, known_words={"failed": failures}, open_words=open_words)


def _selected(files: Sequence[DataFile], layout: Layout) -> tuple[list[Object], list[str]]:
    """Return the records of some files as a build would read them, and the name of the file of each."""
    rows: list[Object] = []
    names: list[str] = []
    for file in files:
        own = read_records(file, layout).rows
        rows += [row.values for row in own]
        names += [file.name] * len(own)
    return rows, names
