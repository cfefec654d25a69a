import io

from proofsite.files.contents import content_hash


def hashed(content):
    return content_hash(io.BytesIO(content))


def test_line_ends_count_only_in_a_binary_file():
    for padding in (0, (1 << 16) - 1):
        assert hashed(b"x" * padding + b"\r\nb\r\n") == hashed(b"x" * padding + b"\nb\n")
    assert hashed(b"\0\r\n") != hashed(b"\0\n")
    assert hashed(b"a\rb") != hashed(b"ab")
