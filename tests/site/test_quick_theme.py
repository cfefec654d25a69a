import pytest
from mkdocs.theme import Theme

from proofsite.site.quick_theme import quick


@pytest.mark.parametrize("name", ["material", "readthedocs", None])
def test_it_has_the_same_settings_and_lists_the_same_files_but_for_hidden_folders(project, name):
    project.write("own/main.html", "").write("own/a/b.css", "").write("own/.icons/c.svg", "icon")
    theme = Theme(name, custom_dir=str(project.path / "own"), static_templates=["x.html"], locale="pt_BR", font=False)
    ours = quick(theme)
    assert (ours.name, ours.dirs, ours.static_templates) == (theme.name, theme.dirs, theme.static_templates)
    assert dict(ours) == dict(theme)
    visible = [file for file in theme.get_env().list_templates() if not file.startswith(".icons/")]
    assert ours.get_env().list_templates() == visible
    assert ours.get_env().get_template(".icons/c.svg").render() == "icon"
