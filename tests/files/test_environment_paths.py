import pytest

from proofsite.files.data_file import matching
from proofsite.files.environment_paths import environment_in
from support.growth import assert_linear


@pytest.mark.parametrize(
    ("pattern", "path", "known", "environment"),
    [
        ("results/{env}/*.xml", "results/linux/j.xml", (), "linux"),
        ("./results/junit-{env}.xml", "results/junit-py3.12-arm.xml", (), "py3.12-arm"),
        ("**/{env}/[a-j].xml", "a/b/mac os/j.xml", (), "mac os"),
        ("results/{env}/**/*.xml", "results/linux/a/b/j.xml", (), "linux"),
        ("{env}-*.xml", "ubuntu-24.04-shard1.xml", (), "ubuntu"),
        ("{env}-*.xml", "ubuntu-24.04-shard1.xml", ("ubuntu", "ubuntu-24.04"), "ubuntu-24.04"),
        ("{env}-*.xml", "mac-1.xml", ("linux",), "mac"),
        ("{env}/junit-{env}.xml", "mac/junit-mac.xml", (), "mac"),
    ],
)
def test_what_env_stands_for(project, pattern, path, known, environment):
    (file,) = matching(project.write(path, "x").path, pattern, environments=known)
    assert (file.name, file.environment) == (path, environment)


def test_the_known_names_are_not_prepared_again_for_each_file():
    def read(size):
        known = tuple(f"rig-{n}" for n in range(size))
        assert all(environment_in(f"out/{name}-1.xml", "out/{env}-*.xml", known) == name for name in known)

    assert_linear(read, 100)
