from proofsite.files.removal import remove_folder


def test_a_large_folder_goes_and_what_its_links_lead_to_stays(project):
    project.write("outside/index.html", "x")
    for number in range(150):
        project.write(f"site/report/{number % 3}/{number}/index.html", "x")
    project.write("site/report/0/0/deeper/index.html", "x").write("site/report/1/1/other.txt", "x")
    for link in ("site/link", "site/report/0/link", "site/report/0/0/link"):
        (project.path / link).symlink_to(project.path / "outside")
    remove_folder(project.path / "site")
    assert not project.has("site")
    assert project.has("outside/index.html")
