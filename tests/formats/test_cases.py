from support import case, proof, task


def test_messages_are_published_without_colour_or_paths_and_output_is_not(project):
    message = f"&#27;[31mexpected 2\x1b[0m #x1B[1min {project.path}/a.py\x00" + "!" * 2000
    project.junit(
        f'<testcase name="a"><properties><property name="k" value="SECRET"/></properties>'
        f'<failure message="{message}">SECRET</failure><system-err>SECRET</system-err></testcase>'
    ).ok("build")
    assert "expected 2 in a.py" in project.text("report/tests/all/a/")
    everything = b"".join(project.files("site").values())
    assert not any(text.encode() in everything for text in ("SECRET", str(project.path), "!" * 600))


def test_no_secret_in_a_message_or_its_text_reaches_the_site(project):
    project.junit(
        '<testcase name="a"><failure message="could not reach postgres://app:PLANTED@db"/></testcase>',
        '<testcase name="b"><failure>Authorization: Bearer PLANTED</failure></testcase>',
        '<testcase name="c"><error message="error">HOME=/h\nLANG=C\nDEPLOY=PLANTED</error></testcase>',
        '<testcase name="d" file="/home/PLANTED/d.py"><skipped message="no token=PLANTED"/></testcase>',
    ).ok("build")
    assert "could not reach postgres://(hidden)@db" in project.text("report/tests/all/a/")
    assert b"PLANTED" not in b"".join(project.files("site").values())


def test_a_token_in_a_name_is_hidden_and_its_tests_stay_apart(project):
    names = [f"login[admin-ghp_{letter * 30}PLANTED]" for letter in "ab"] + ["speaks[sk-SK-with-a-long-name]"]
    project.junit(*[f'<testcase name="{name}"/>' for name in names]).ok("build")
    assert b"PLANTED" not in b"".join(project.files("site").values())
    assert sorted(name[:19] for name in project.items()) == [*["login[admin-(hidden"] * 2, "speaks[sk-SK-with-a"]


def test_a_name_that_only_speaks_of_tokens_is_kept(project):
    names = ["test_rejects_github_pat_without_any_repo_scope", "test_sk_live_keys_are_refused_in_test_mode"]
    assert list(project.junit(*[f'<testcase name="{name}"/>' for name in names]).items()) == names


def test_a_gate_that_spells_out_a_token_finds_its_test(project):
    name = "test_key[AKIA" + "A" * 16 + "]"
    project.plan(task("A", test_names=[f"test_a.py::{name}"], evidence=[proof()]))
    assert project.junit(case("tests.test_a", name, "failure")).verdicts()["A"] == "failed"
