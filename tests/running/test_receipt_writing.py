import hashlib
import json

from support import PROOFSITE
from support.receipts import A, B, gated, writing


def test_a_receipt_has_the_facts_of_its_run_and_no_secret_and_stays_out_of_git(project):
    commit = gated(project).commit()
    variables = {"GITHUB_RUN_ID": "", "CI_JOB_URL": "https://ci:SECRET@ci.example.com/jobs/7", "TOKEN": "SECRET"}
    command = [*PROOFSITE, "run", "--env", "linux", "--name", "../1", "--", *writing(j=A + B), "SECRET"]
    project.spawn(*command, environment=variables, check=True)
    (text,) = project.files(".proofsite/receipts").values()
    receipt = json.loads(text)
    assert (receipt["exit_code"], receipt["commit"], receipt["environment"]) == (0, commit, "linux")
    assert receipt["wrote"] == {"results/j.xml": hashlib.sha256(project.files("results")["j.xml"]).hexdigest()}
    assert b"SECRET" not in text
    assert project.git("status", "--porcelain") == "?? results/"
    project.ok("build")
    url = "report/unit/tests.test_a/test_one/"
    assert f"linux✓ passedresults/j.xml{receipt['ended'][:10]} {commit[:7]} CI run" in project.text(url)
    assert project.page(url).find("a", string="CI run")["href"] == "https://ci.example.com/jobs/7"


def test_names_that_are_no_text_do_not_lose_the_exit_code(project):
    command = ["sh", "-c", 'mkdir site_data; echo x > "site_data/$0.xml"; exit 3', "caf\udce9"]
    assert project.run("run", "--name", "\udcff", *command).code == 3
