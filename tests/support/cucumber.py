"""Small files of Cucumber JSON."""

RESULTS = "site_data/cucumber.json"


def step(status="passed", name="a step", **result):
    """A step, which has no result if it has no status."""
    written = {"keyword": "Given ", "name": name, "line": 4}
    return {**written, "result": {"status": status, **result}} if status else written


def scenario(name="opens", *statuses, **keys):
    steps = [step(status) for status in statuses or ["passed"]]
    return {"keyword": "Scenario", "type": "scenario", "name": name, "line": 3, "steps": steps, **keys}


def background(*statuses, **keys):
    return scenario("", *statuses, **{"keyword": "Background", "type": "background", **keys})


def feature(*elements, **keys):
    return {"keyword": "Feature", "name": "Latch", "uri": "features/latch.feature", "elements": list(elements), **keys}


def of_behave(element, line, status=None):
    """An element as behave writes it."""
    written = {key: value for key, value in element.items() if key != "line"}
    return {**written, "location": f"features/latch.feature:{line}", "status": status}


def with_feature(project, *elements, **keys):
    return project.write(RESULTS, [feature(*elements, **keys)])
