"""Small files of Robot Framework, TRX and NUnit, and reading what a project makes of one."""

from html import escape

from proofsite.config.project import load_project
from proofsite.formats.catalog import source_types
from proofsite.formats.loader import Loader
from support import case, task

FILE = "site_data/results.xml"


def outcomes(project, text):
    """Each test's status and verdict by its id, and the sentences on the run's breaks."""
    report = project.write(FILE, text).export()
    tests = {item["id"]: f"{item['status']} {item['verdict']}" for item in report["items"]}
    return tests, " ".join(finding["message"] for finding in report["findings"] if finding["rule"] == "broken-run")


def gates(project, text, *names):
    """The verdict of a finished task with each of some gates."""
    project.write(FILE, text).plan(*(task(f"t{index}", test_names=[name]) for index, name in enumerate(names)))
    verdicts = project.verdicts("plan")
    return [verdicts[f"t{index}"] for index in range(len(names))]


def claims(project, text, *ids):
    """The verdict of each of some requirements, which only tags can prove."""
    project.write(FILE, text).write("claims.csv", "\n".join(["id,title", *(f"{name},A claim" for name in ids)]))
    project.config(f"sources: {{r: {{kind: requirements, path: claims.csv}}, t: {{kind: tests, path: {FILE}}}}}")
    verdicts = project.verdicts("r")
    return [verdicts[name] for name in ids]


def seconds(project):
    """How long the only test took."""
    (source,) = Loader(load_project(project.path, None, source_types())).load(with_run=True).sources
    return source.items[0].results[0].seconds


def is_empty_file(project, text):
    return [finding["file"] for finding in project.write(FILE, text).junit(case()).findings("empty-file")] == [FILE]


def with_environment(project, text, field):
    return project.write(FILE, text).config(f"sources: {{t: {{kind: tests, path: {FILE}, environment: {field}}}}}")


def status(word, message=""):
    return f'<status status="{word}">{escape(message)}</status>'


def keyword(word, inside="", name="Log", attributes=""):
    return f'<kw name="{name}" {attributes}>{inside}{status(word)}</kw>'


def robot_test(name="Holds", word="PASS", inside="", message=""):
    return f'<test name="{name}">{inside}{status(word, message)}</test>'


def robot_suite(*inside, name="Latch", word="PASS", source=""):
    return f'<suite name="{name}" source="{source}">{"".join(inside)}{status(word)}</suite>'


def robot(*inside, generator="Robot 7.3"):
    return f'<robot generator="{generator}">{"".join(inside)}</robot>'


def trx_result(name="Holds", outcome="Passed", inside="", test="", attributes=""):
    attributes += f' testId="{test or name}" testName="{name}"'
    if outcome:
        attributes += f' outcome="{outcome}"'
    return f"<UnitTestResult {attributes}>{inside}</UnitTestResult>"


def trx_definition(method="Holds", classname="Locker.Latch", inside="", test=""):
    method_element = f'<TestMethod className="{classname}" name="{method}"/>'
    return f'<UnitTest id="{test or method}" name="{method}">{inside}{method_element}</UnitTest>'


def trx(results, definitions, rest=""):
    return (
        '<TestRun xmlns="http://microsoft.com/schemas/VisualStudio/TeamTest/2010">'
        f"<Results>{''.join(results)}</Results><TestDefinitions>{''.join(definitions)}</TestDefinitions>{rest}</TestRun>"
    )


def nunit_case(name="Holds", attributes='result="Passed"', inside=""):
    return f'<test-case name="{name}" {attributes}>{inside}</test-case>'


def nunit_suite(name, *inside, sort="TestFixture", attributes='result="Passed"'):
    return f'<test-suite type="{sort}" name="{name}" {attributes}>{"".join(inside)}</test-suite>'


def nunit(*inside, attributes=""):
    """A run of NUnit 3, with one assembly and the namespace `Locker`."""
    namespace = nunit_suite("Locker", *inside, sort="TestSuite", attributes="")
    assembly = nunit_suite("C:\\ci\\Locker.dll", namespace, sort="Assembly", attributes="")
    return f"<test-run {attributes}>{assembly}</test-run>"
