from proofsite.files.removal import remove_folder


def test_a_large_folder_goes_and_what_its_links_lead_to_stays(project):
    project.write("outside/inner/kept.txt", "x")
    for number in range(150):
        project.write(f"site/report/{number % 3}/{number}/index.html", "x")
    for link in ("site/link", "site/report/0/link", "site/report/0/0/link"):
        (project.path / link).symlink_to(project.path / "outside")
    remove_folder(project.path / "site")
    assert not project.has("site")
    assert project.has("outside/inner/kept.txt")
