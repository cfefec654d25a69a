import random

import pytest

from proofsite.config.words import folded, matches
from proofsite.files.tree import name_key
from proofsite.kinds.catalog import kind_named
from proofsite.model.verdicts import NOT_RUN, VERDICTS
from proofsite.rules.item_index import indexes_of
from proofsite.rules.item_values import ItemValues
from proofsite.rules.queries import Query
from support import row, task
from support.shapes import report_of

VALUES = ["", "a", "A", "ab", "b a", "a*", "a\nb", "a\n\nb"]
WORDS = ["", " ", "a", "B", "ab", "*", "a*", "*a", "*b*", "a*b"]
STATUSES = ["done", "OPEN", "id", "none", "*", "*-pass", "*o*", NOT_RUN]


def fits(text, words):
    return any(matches(each, words) for each in [text, *text.split("\n")]) if text else "" in words


def passes(query, item, sees_hidden):
    """A filter, tried on one item with no index."""
    kind, values = kind_named(query.source.kind), ItemValues(query.source, sees_hidden).of(item)
    tier = kind.values_of(item.unhidden() if sees_hidden else item, item.layers).get("tier", "")
    verdict = {layer.name: layer.verdict for layer in item.layers}.get(query.layer, item.verdict)
    statuses = [item.status, *map(item.private, kind.state_fields)]
    if item.layers:
        statuses = [layer.word or NOT_RUN for layer in item.layers if query.layer in ("", layer.name)]
    return (
        (not query.group or folded(query.group) == folded(item.group))
        and (not query.tier or matches(tier, [query.tier]))
        and (not query.verdicts or verdict in query.verdicts)
        and (not query.statuses or any(matches(word, query.statuses) for word in statuses))
        and all(fits(values.get(name_key(name), ""), words) for name, words in query.fields)
        and not (query.skips_excluded and item.verdict == "excluded")
    )


def random_query(pick, index):
    parts = {
        "group": pick.choice(["d", "D*", "s1", "e"]),
        "verdicts": tuple(pick.sample(VERDICTS, 3)),
        "statuses": tuple(pick.sample(STATUSES, 2)),
        "layer": pick.choice(["", *index.source.layers]),
        "tier": pick.choice(WORDS),
        "fields": tuple((name, tuple(pick.sample(WORDS, 2))) for name in pick.sample(["Owner", "tier", "notes"], 2)),
        "skips_excluded": True,
    }
    return Query(index, **dict(pick.sample(list(parts.items()), pick.randint(0, 3))))


@pytest.mark.parametrize("sees_hidden", [True, False])
def test_a_filter_chooses_what_a_scan_chooses(project, sees_hidden):
    pick = random.Random(1)
    choice, numbers = pick.choice, range(25)
    states, results = ["done", "open", "cancelled"], ["mock-runtime-pass", "mock-runtime-fail"]
    project.plan(*[task(f"t{n}", choice(states), owner=choice(VALUES), tier=choice(VALUES[:6])) for n in numbers])
    project.ledger(*[row(f"r{n}", choice(["id", "none"]), domain=choice(["d", "d*", "dd", "E"])) for n in numbers])
    project.write("site_data/v.json", [{"id": f"s{n}", "mockRuntimeStatus": choice(results)} for n in numbers])
    indexes = indexes_of(report_of(project.config({"hide_fields": ["owner"]})), sees_hidden)
    assert len(indexes) == 3
    for index in indexes.values():
        for _ in range(200):
            query, items = random_query(pick, index), index.source.items
            scanned = [item for item in items if passes(query, item, sees_hidden)]
            assert list(query.items()) == scanned
            assert list(filter(query.holds_for, items)) == scanned
