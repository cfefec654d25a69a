"""Documents with live regions."""

END = "<!-- /proofsite -->"


def region(words, content=""):
    return f"<!-- proofsite: {words} -->{content}{END}"


def refreshed(project, text):
    project.write("README.md", text).ok("generate")
    project.ok("check", "--only", "sync")
    return project.read("README.md")
