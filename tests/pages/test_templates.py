from support import row


def test_a_user_overrides_one_block(project):
    override = '{% extends "builtin/pages/item.md" %}{% block footer %}{{ super() }}\nOwner: {{ item.fields.owner }}{% endblock %}'
    project.ledger(row(owner="<i>me</i>")).config("templates: mine").write("mine/pages/item.md", override).ok(
        "generate"
    )
    project.ok("build")
    assert project.text("report/ledger/d/a/").endswith("Data: site_data/live.tsv Owner: <i>me</i>")
    assert "Owner: &#60;i&#62;me" in project.read("docs_src/report/ledger/d/a.md")
    for broken in ("\n{{ nope }}", "\n{% if %}"):
        assert "mine/pages/item.md:2: this template fails" in project.write("mine/pages/item.md", broken).refused(
            "build"
        )


def test_a_template_in_the_wrong_folder_is_refused(project):
    project.ledger(row()).config("templates: mine").write("mine/item.md", "")
    assert "move it to mine/pages/item.md" in project.refused("generate")
