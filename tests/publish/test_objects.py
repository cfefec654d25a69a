import pytest

from proofsite.files.git import Git
from proofsite.publish import objects
from proofsite.publish.objects import store_files, store_tree
from proofsite.publish.pages_branch import file_entry

FILES = {"a/index.html": b"done\n", "A/index.html": b"", '"odd" \\ é.txt': b"\r\n\0data 3", "copy": b"done\n"}


@pytest.mark.parametrize("hashes", ["sha1", "sha256"])
@pytest.mark.parametrize("is_packed", [False, True])
def test_files_and_trees_are_stored_as_git_would_commit_them(project, monkeypatch, hashes, is_packed):
    if is_packed:
        monkeypatch.setattr(objects, "_FILES_WORTH_A_PACK", 0)
        monkeypatch.setattr(objects, "_BYTES_IN_A_PACK", 6)
    project.git("init", f"--object-format={hashes}")
    git, parent, old = Git(project.path), None, {}
    for files in (FILES, {"a": b"a file now", "copy/of": b"a folder now", "A/index.html": b""}):
        if parent:
            project.git("rm", "-r", ".")
        for name, content in files.items():
            project.write(name, content)
        project.git("config", "core.ignoreCase", "true")
        names = store_files(git, project.path, {name: len(content) for name, content in files.items()})
        new = dict(zip(files, map(file_entry, names), strict=True))
        tree = store_tree(git, parent, old, new)
        project.git("config", "core.ignoreCase", "false")
        parent, old = project.commit(), new
        assert tree == project.git("rev-parse", "HEAD^{tree}")
    assert len(project.git("for-each-ref").splitlines()) == 1


def test_many_files_leave_next_to_no_loose_objects(project):
    project.git("init")
    sizes = {f"{number}/index.html": len(str(number)) for number in range(1000)}
    for path in sizes:
        project.write(path, path.partition("/")[0])
    git = Git(project.path)
    store_tree(git, None, {}, dict(zip(sizes, map(file_entry, store_files(git, project.path, sizes)), strict=True)))
    assert project.git("count-objects").startswith("0 objects")
