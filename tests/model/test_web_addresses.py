import pytest

from proofsite.model.web_addresses import fault_in, printable, printable_text, without_user_info


@pytest.mark.parametrize(
    "address",
    [
        "https://[HOST]/team/repo",
        "https://[::1/x",
        "https://<HOST>/x",
        "https://host:port/x",
        "https://host:99999/x",
        "https:///x",
        "https://ci:SECRET@/x",
        "https://two words/x",
        "https://ci:SECRET/1@example.com/x",
        "https://ci:12/SECRET@example.com/x",
        "https://SECRET#1@example.com/x",
        "https://ci:SECRET@exa\u2100mple.com/x",
        "ci:SECRET@example.com/x",
        "git@example.com:team/repo.git",
    ],
)
def test_a_fault_is_told_without_the_address(address):
    assert "SECRET" not in fault_in(address)


@pytest.mark.parametrize(
    ("address", "expected"),
    [
        ("HTTPS://ci:a@b@example.com:8443/My Project?p=1", "HTTPS://example.com:8443/My Project?p=1"),
        ("http://token@[::1]:80/x", "http://[::1]:80/x"),
        ("https://bücher.example/@team/a@b", "https://bücher.example/@team/a@b"),
        ("http://build_box/@team", "http://build_box/@team"),
    ],
)
def test_a_sound_address_loses_only_its_user_info(address, expected):
    assert (fault_in(address), without_user_info(address)) == (None, expected)


@pytest.mark.parametrize(
    ("address", "expected"),
    [
        ("https://ci:SECRET@example.com/x?t=SECRET#SECRET", "https://example.com/x"),
        ("https://ci:SE/CRET@example.com/x", "https://example.com/x"),
        ("ssh://ci:SE?CRET@example.com/x", "ssh://…"),
        ("ci:SECRET@example.com/x?t=SECRET", "example.com/x"),
        ("jobs/build@2/site", "jobs/build@2/site"),
        ("//ci:SECRET@example.com/x", "example.com/x"),
        ("origin/pages@{1}", "origin/pages@{1}"),
    ],
)
def test_what_a_message_may_show_of_an_address(address, expected):
    assert printable(address) == expected


def test_addresses_in_a_sentence():
    text = "no Password for 'https://SECRET@example.com/x?t=SECRET': ask jo@example.com, ok?"
    assert printable_text(text) == "no Password for 'https://example.com/x': ask jo@example.com, ok?"
