import sys

from support import row

# In a process of its own, since nothing is forked beside a test runner's threads. It prints what the build compiled.
BUILDS_ONCE_COMPILED = """
import multiprocessing, os, sys, jinja2
os.sched_getaffinity = lambda pid: set(range(int(sys.argv[1])))
from proofsite.cli.main import run
from proofsite.site import content
build, read_inputs, compile = os.getpid(), content.read_inputs, jinja2.Environment.compile
def read_slowly(*arguments, **options):
    for worker in multiprocessing.active_children():
        worker.join()
    return read_inputs(*arguments, **options)
def tell(self, source, name=None, *others, **options):
    if os.getpid() == build:
        print(name)
    return compile(self, source, name, *others, **options)
content.read_inputs, jinja2.Environment.compile = read_slowly, tell
sys.exit(run(["build", "--site-dir", "on-" + sys.argv[1]]))
"""
ADDS_A_FILTER = """
import jinja2

def on_env(env, **others):
    env.filters["upper"] = jinja2.pass_context(lambda context, text: f"{text} of {context['page'].title}")
"""
PAGE = "report/ledger/d/a/index.html"


def compiled_in_build(project, cores):
    scratch = project.path.with_name(f"scratch-{cores}")
    scratch.mkdir()
    done = project.spawn(sys.executable, "-c", BUILDS_ONCE_COMPILED, str(cores), environment={"TMPDIR": str(scratch)})
    assert done.returncode == 0, done.stderr
    assert [path for path in scratch.iterdir() if path.suffix != ".lock"] == []
    return set(done.stdout.split())


def test_a_second_core_compiles_our_templates_and_the_themes_and_the_pages_are_the_same(project):
    project.ledger(row())
    wanted = {"base.html", "partials/content.html", "pages/item.md", "pages/overview.md"}
    assert wanted <= compiled_in_build(project, cores=1)
    assert not wanted & compiled_in_build(project, cores=2)
    assert project.read(f"on-1/{PAGE}") == project.read(f"on-2/{PAGE}")


def test_a_theme_that_a_hook_changes_is_compiled_with_that_change(project):
    project.ledger(row()).write("filters.py", ADDS_A_FILTER).write("docs/index.md", "# Home")
    project.write(
        "own/main.html", "{% extends 'base.html' %}{% block announce %}{{ config.site_name|upper }}{% endblock %}"
    )
    project.write("own/404.html", "<body>None</body>")
    project.write("mkdocs.yml", "site_name: News\ntheme: {name: material, custom_dir: own}\nhooks: [filters.py]")
    compiled_in_build(project, cores=2)
    assert "News of Home" in project.read("on-2/index.html")


def test_the_theme_gets_no_template_that_was_compiled_for_pages_though_both_have_one_folder(project):
    project.ledger(row()).config("templates: own").write("docs/index.md", "---\ntemplate: home.html\n---\n# Home")
    project.write(
        "own/home.html", "{% extends 'base.html' %}{% block hero %}{% include 'parts/hero.html' %}{% endblock %}"
    )
    project.write("own/parts/hero.html", "{{ config.extra.hero }}")
    project.write(
        "mkdocs.yml", "site_name: News\ntheme: {name: material, custom_dir: own}\nextra: {hero: <b>Hello</b>}"
    )
    compiled_in_build(project, cores=2)
    assert "<b>Hello</b>" in project.read("on-2/index.html")
