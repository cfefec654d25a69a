"""The promises, for any input."""

import re
import tempfile
from collections import Counter
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path

import markdown
import pyromark
import pytest
from bs4 import BeautifulSoup
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from proofsite.config.project import load_project
from proofsite.docs_sync.markers import parse_document
from proofsite.kinds import layers, levels, tasks
from proofsite.model import addresses
from proofsite.model.details import LEVELS, Event, Evidence, Gate, Layer, Task
from proofsite.model.problems import InputError
from proofsite.model.published import History, Run
from proofsite.model.verdicts import RANK, VERDICTS
from proofsite.model.wording import visible
from proofsite.pages import escaping
from proofsite.pages.catalog import pages_of
from proofsite.pages.html import to_html
from proofsite.pages.page import render
from proofsite.pages.renderer import Edition, Site
from proofsite.pipeline import committed_report, read_inputs
from support import MAPPED, REPOSITORY, Folder, row, task

PIECES = [
    *"\\`*_[]()<>&|{}~^$#@!:=+-.\"'/?;, \n\t\r\x00\x1b\u202e\xa0a1é月",
    *(
        "<script>",
        "<!--",
        "-->",
        "&amp;",
        "&#60;",
        "{{ 7*7 }}",
        '--8<-- "x"',
        ":smile:",
        "http://a.example",
        "www.a.example",
    ),
    *("[a](b)", "{: a=b}", "```", "    ", "1. ", "!!! note", "==a==", "++a++", "(c)", "a@b.example", "PROOFSITE-TITLE"),
]
hostile = st.lists(st.sampled_from(PIECES) | st.characters(exclude_categories=["Cs"]), min_size=1, max_size=8).map(
    "".join
)
names = hostile | st.sampled_from(
    ["a", "A", "con", "CON.txt", "index", "README", "a.", ".a", "-", "x.md", "x" * 300, "ß", "ss"]
)
few = settings(max_examples=max(15, settings().max_examples // 10))

EXTENSIONS = ["tables", "attr_list", "admonition", "def_list", "footnotes", "abbr", "md_in_html"] + [
    f"pymdownx.{name}"
    for name in [
        "snippets",
        "emoji",
        "arithmatex",
        "caret",
        "mark",
        "tilde",
        "keys",
        "magiclink",
        "inlinehilite",
        "critic",
    ]
]
PYTHON_MARKDOWN = markdown.Markdown(extensions=EXTENSIONS)
PARSERS = {
    "python-markdown": lambda text: PYTHON_MARKDOWN.reset().convert(text),
    "commonmark": MarkdownIt().enable(["table", "strikethrough"]).render,
    "pyromark": lambda text: pyromark.html(text, options=pyromark.Options.ENABLE_TABLES),
}


@contextmanager
def scratch():
    with tempfile.TemporaryDirectory() as folder:
        yield Folder(Path(folder))


def squeezed(text):
    return "".join(text.split())


def as_shown(text):
    return squeezed("".join(map(visible, re.split(r"\r?\n|\t", text))))


def elements(soup):
    return Counter(tag.name for tag in soup.find_all() if tag.name != "br")


@given(st.sets(names, max_size=12), names)
def test_addresses_are_distinct_and_legal_everywhere(ids, newcomer):
    slugs, clashes = addresses.id_slugs(ids)
    taken = [*slugs.values(), *clashes]
    assert len({slug.casefold() for slug in taken}) == len(taken) == len(ids) + len(clashes)
    for slug in taken:
        assert re.fullmatch(r"(?!\.)[a-z0-9._~-]{1,80}(?<!\.)", slug)
        assert not re.fullmatch(r"index|readme|-|(con|prn|aux|nul|com\d|lpt\d)(\..*)?|.*\.(md|html)", slug)
    later, listings = addresses.id_slugs(ids | {newcomer})
    assert all(later[name] == slug or name in listings[slug] for name, slug in slugs.items())


@pytest.mark.parametrize("parser", PARSERS)
@given(
    hostile.map(str.strip).filter(bool),
    st.sampled_from(["%s", "- %s", "# x %s", "| h |\n|---|\n| %s |", "[%s](x)", "%s[y](x)"]),
)
def test_text_stays_text_in_every_markdown_parser(parser, text, place):
    page, plain = (BeautifulSoup(PARSERS[parser](place % shown), "html.parser") for shown in (escaping.text(text), "Z"))
    assert elements(page) == elements(plain)
    assert squeezed(page.get_text()) == squeezed(plain.get_text()).replace("Z", as_shown(text))


@given(hostile)
def test_prose_adds_only_code_emphasis_and_web_links(text):
    for parse in PARSERS.values():
        page = BeautifulSoup(parse(f"x {escaping.prose(text)}"), "html.parser")
        assert elements(page).keys() <= {"p", "code", "em", "strong", "a"}
        assert all(
            link["href"].lower().startswith("http") and list(link.attrs) == ["href"] for link in page.select("a")
        )


def site_pages(text):
    """Every page of a project that has this text in each of its fields."""
    cells = row(text, "pipeline", domain=text, pipeline=text, notes=text) | {f"x{text}": text}
    scene = {"sceneId": text, "sceneName": text, "archetype": text, "errors": [text]}
    evidence = {"kind": "recorded-note", "source": f"a b{text}", "extra": text}
    with scratch() as project:
        project.write("site_data/l.json", [cells, cells]).write("site_data/v.json", [scene])
        project.write("site_data/c.json", {"results": {"tests": [{"name": text, "suite": text, "status": "failed"}]}})
        project.write(
            "site_data/p.json",
            {"systems": [{"id": text, "wave": text, "tasks": [task(text, "done", evidence, tier=f"x{text}")]}]},
        )
        inputs = read_inputs(load_project(project.path))
        site = Site(History((Run(datetime(2026, 1, 1)),)))
        edition = Edition(inputs.project, committed_report(inputs), site)
        return [BeautifulSoup(to_html(render(edition, page)).html, "html.parser") for page in pages_of(edition)]


@few
@given(hostile.map(lambda text: f"<{text}>".replace("=", "").replace("\x1b", "")))
def test_any_text_in_any_field_is_the_same_text_on_the_site(text):
    pages, plain = site_pages(text), site_pages("<Z>")
    assert list(map(elements, pages)) == list(map(elements, plain))
    for page, expected in zip(pages, plain, strict=True):
        assert [sorted(tag.attrs) for tag in page.find_all() if tag.name != "br"] == [
            sorted(tag.attrs) for tag in expected.find_all() if tag.name != "br"
        ]
        if expected.h1.text.strip() == "<Z>":
            assert squeezed(page.h1.text) == squeezed(visible(text))


rows = st.builds(
    row,
    st.sampled_from(["a", "A", "b", "c/d"]),
    st.sampled_from(LEVELS),
    domain=st.sampled_from(["d", "D", "e", ""]),
    camera=st.sampled_from(["yes", "no"]),
    inject=st.sampled_from(["pass", "skip", "fail"]),
    pipeline=st.sampled_from(["p", "inject"]),
    notes=st.sampled_from(["", "shared=p"]),
)


@given(st.lists(rows, max_size=12))
def test_every_total_is_the_sum_of_its_items(given_rows):
    with scratch() as project:
        report = project.ledger(*given_rows).export()
    (source,) = report["sources"]
    assert sum(source["statuses"].values()) == len(given_rows)
    assert len(report["items"]) == len({((each["domain"] or "all").lower(), each["id"]) for each in given_rows})
    assert +Counter(source["verdicts"]) == Counter(item["verdict"] for item in report["items"])
    for group in source["groups"]:
        assert +Counter(group["verdicts"]) == Counter(
            item["verdict"] for item in report["items"] if item["group"] == group["name"]
        )


@few
@given(st.lists(rows, max_size=6), st.lists(rows, max_size=6), hostile, st.sampled_from(["\n", "\r\n"]))
def test_generate_twice_is_generate_once_and_check_then_passes(first, second, name, newline):
    regions = "So <!-- proofsite: count ledger -->?<!-- /proofsite -->\n\n- <!-- proofsite: table ledger -->\n  <!-- /proofsite -->\n"
    with scratch() as project:
        project.ledger(*first).write("README.md", regions.replace("\n", newline)).ok("generate")
        project.ledger(*second).write("site_data/more.json", [row(f"x{name}")]).ok("generate")
        once = project.files()
        project.ok("generate")
        assert project.files() == once
        project.ok("check", "--only", "sync")


evidence = st.sampled_from(
    [Evidence("hermetic-green", "proof"), Evidence("recorded-note", "note"), Evidence("x", "none")]
)
gates = st.builds(Gate, st.just("g"), passed=st.integers(0, 2), failed=st.integers(0, 1), skipped=st.integers(0, 1))


@given(
    st.sampled_from(["done", "in-progress", "open", "deferred"]),
    st.lists(evidence, max_size=3),
    st.lists(gates, max_size=3),
)
def test_removing_a_tasks_proof_never_raises_it(state, entries, given_gates):
    def rank(some_entries, some_gates):
        return RANK[tasks.rule_on(Task(state, evidence=tuple(some_entries), gates=tuple(some_gates))).verdict]

    unproven = [Gate("g", failed=gate.failed, skipped=gate.skipped) for gate in given_gates[:1]] + given_gates[1:]
    assert max(rank(entries[1:], given_gates), rank(entries, unproven)) <= rank(entries, given_gates)


@given(st.lists(st.sampled_from(VERDICTS), min_size=1, max_size=4), st.sampled_from(["", "0", "1"]))
def test_removing_a_layers_pass_never_raises_an_item(verdicts, decisive):
    def rank(some):
        return RANK[layers.rule_on([Layer(str(n), "w", verdict) for n, verdict in enumerate(some)], decisive)[0]]

    for index, verdict in enumerate(verdicts):
        if verdict in ("verified", "partial"):
            assert rank([*verdicts[:index], "unverified", *verdicts[index + 1 :]]) <= rank(verdicts)


@given(st.booleans(), st.sampled_from(["pass", "not run", "failed"]), st.sampled_from(["p", "inject"]))
def test_a_lower_level_never_raises_a_row(camera, inject, pipeline):
    event = Event(camera, inject, pipeline, shared="p")
    ranks = [RANK[levels.rule_on(level, event).verdict] for level in ("none", "feed", "pipeline", "id")]
    assert ranks == sorted(ranks)


SAMPLES = {
    path.name: path.read_bytes()[:2500] if path.suffix == ".tsv" else path.read_bytes()
    for path in (REPOSITORY / "site_data").rglob("*.*")
}
SAMPLES |= {
    "r.csv": b'id,result,notes\na,pass,"x\ny"\nb,fail,\n',
    "r.yml": b"- &a {id: a, result: pass}\n- <<: *a\n  id: b\n",
}
SAMPLES |= {"r.jsonl": b'{"id": 1, "result": "pass"}\n', "proofsite.yml": (REPOSITORY / "proofsite.yml").read_bytes()}
splices = (
    st.binary(max_size=6)
    | hostile.map(str.encode)
    | st.sampled_from([b"null", b"[]", b"{}", b"true", b"[[1]]", b'{"a":1}'])
)


@st.composite
def damaged(draw):
    name = draw(st.sampled_from(sorted(SAMPLES)))
    content = SAMPLES[name]
    for _ in range(draw(st.integers(1, 3))):
        # Swapping a whole value keeps the syntax sound, and so reaches the code behind the parser.
        values = [match.span() for match in re.finditer(rb'"[^"\n]*"|\[[^\[\]]*\]|[\w-]+', content)] or [(0, 0)]
        at = draw(st.integers(0, len(content)))
        start, end = draw(st.sampled_from(values) | st.just((at, at + draw(st.integers(0, 20)))))
        content = content[:start] + draw(splices) + content[end:]
    return name, content


@given(
    damaged() | st.tuples(st.sampled_from([*SAMPLES, "r.xlsx"]), st.binary(max_size=200)),
    st.sampled_from(["export", "check", "init"]),
)
def test_any_bytes_give_a_report_or_exit_2(file, command):
    name, content = file
    with scratch() as project:
        if name == "proofsite.yml":
            project.example().config(content)
        else:
            project.write(f"site_data/{name}", content)
        if name.startswith("r.") and command != "init":
            project.config(MAPPED % (f"site_data/{name}", ""))
        result = project.run(command)
    assert result.code in (0, 2) or (command, result.code) == ("check", 1)
    assert result.code != 2 or result.err


MARKDOWN = [
    "<!-- proofsite: count a -->",
    "<!-- proofsite: table a -->",
    "<!-- /proofsite -->",
    "<!-- proofsite: assert a b c -->",
]
MARKDOWN += [
    "<!-- proofsite:",
    "\n",
    "\n\n",
    "\r\n",
    "```",
    "`",
    "- ",
    "> ",
    "| ",
    "    ",
    "!!! a\n",
    "\ue0000\ue000",
    "text",
]


@given(st.lists(st.sampled_from(MARKDOWN) | hostile, max_size=14).map("".join))
def test_regions_never_overlap_and_lie_between_markers(text):
    try:
        regions, _ = parse_document(text, "a.md")
    except InputError as error:
        assert all(problem.place.line for problem in error.problems)
        return
    edges = [edge for each in regions for edge in (each.outer[0], *each.inner, each.outer[1])]
    assert edges == sorted(edges)
    assert all(
        text[slice(*each.outer)].startswith("<!--") and text[slice(*each.outer)].endswith("-->") for each in regions
    )
