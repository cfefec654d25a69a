import builtins
from collections import Counter

from support import task
from support.records import RECORD, claim


def with_many_files(rig):
    for number in range(60):
        rig.write(f"src/{'abc'[number % 3]}/{number}.c", str(number))
    return rig.plan(claim(covers=["src/**/*.c"]))


def test_a_record_of_many_files_stays_small_and_names_the_folder_or_with_git_the_file(rig):
    with_many_files(rig).recorded()
    assert len(rig.read(RECORD).splitlines()) < 12
    assert rig.write("src/b/1.c", "new").standing() == 'partial something in "src/b/" changed'
    rig.in_git().recorded().write("src/c/2.c", "new").write("src/d/1.c", "").commit()
    assert rig.standing() == 'partial "src/c/2.c" changed and "src/d/1.c" was added'


def test_each_covered_file_is_read_once_however_many_claims_cover_it(rig, monkeypatch):
    with_many_files(rig).plan(*(claim(f"T{n}", covers=["src", f"src/*/{n}.c"]) for n in range(5))).recorded()
    rig.write("src/b/1.c", "new").ok("generate")
    opened, real_open = Counter(), builtins.open

    def counting_open(file, *arguments, **options):
        opened[str(file)] += 1
        return real_open(file, *arguments, **options)

    monkeypatch.setattr(builtins, "open", counting_open)
    assert "changed-since-proof: 5" in rig.ok("check").out
    assert [count for file, count in opened.items() if file.endswith(".c")] == [1] * 60


def test_a_claim_may_cover_everything_and_still_outlast_its_own_record_and_pages(rig):
    rig.plan(claim(covers=["**"])).ran().ok("record")
    rig.ok("generate")
    rig.ok("build")
    assert rig.forget().standing() == "verified record"


def test_with_no_config_results_in_any_format_are_no_covered_files(project):
    project.plan(task(test_names=["opens"], covers=["site_data/*"])).write("site_data/a.tap", "1..1\nok 1 opens\n")
    project.ok("record")
    assert project.write("site_data/a.tap", "1..1\nok 1 closes\n").verdicts("plan") == {"t": "verified"}
