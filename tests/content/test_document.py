import codecs
import tomllib

import pytest
from authoring import fault_of

from rotorwash.content.document import parse_document, read_document

TEXT = 'format = 1\n\ntitle = "Café"\nbriefing = """\none\n\ntwo"""\nlast = 1\n'

SAVED = {
    "utf-8 with a mark": codecs.BOM_UTF8 + TEXT.encode(),
    "utf-16": codecs.BOM_UTF16_LE + TEXT.replace("\n", "\r\n").encode("utf-16-le"),
    "utf-16, big end first": codecs.BOM_UTF16_BE + TEXT.encode("utf-16-be"),
    "western code page": TEXT.encode("cp1252"),
    "crlf": TEXT.replace("\n", "\r\n").encode(),
    "cr": TEXT.replace("\n", "\r").encode(),
    "crlf converted twice": TEXT.replace("\n", "\r\r\n").encode(),
    "dos end mark": TEXT.encode() + b"\x1a",
    "no last newline": TEXT.rstrip().encode(),
}

AWKWARD = '''\
# A comment with \'\'\' and [brackets] and key = 1
text = """
[not.a.table]
not_a_key = \'\'\' \\""" , { """"
path = 'C:\\'   # "
"odd \\" key" = "a # b ] "
when = 1979-05-27 07:32:00.5
points = [
    { x = 1.5, y = [1, 2] },  # one, two
    { x = 3 }, { x = 4 },
]
grid = [
    [1],
    [2]
]
[[route . legs]]
a.b = 1
[[route.legs]]
[route.legs.turn]
c = true
'''


@pytest.mark.parametrize("how", SAVED)
def test_a_file_reads_the_same_however_an_editor_saved_it(how, tmp_path):
    (tmp_path / "a.toml").write_bytes(SAVED[how])
    document = read_document(tmp_path / "a.toml")
    assert document.data == tomllib.loads(TEXT)
    assert document.fault(("last",), "").place == "line 8, last"


@pytest.mark.parametrize(
    ("path", "place"),
    [
        (("path",), "line 5, path"),
        (("points", 0, "y", 1), "line 9, points[1].y[2]"),
        (("points", 2, "x"), "line 10, points[3].x"),
        (("grid", 1), "line 14, grid[2]"),
        (("route", "legs", 0, "a"), "line 17, route.legs[1].a"),
        (("route", "legs", 1, "turn", "c"), "line 20, route.legs[2].turn.c"),
        (("route", "legs", 1, "absent"), "line 18, route.legs[2].absent"),
        (("not_a_key",), "not_a_key"),
        (("key",), "key"),
    ],
)
def test_a_fault_is_given_the_line_of_its_key_or_else_of_its_table(path, place):
    assert parse_document("a.toml", AWKWARD).fault(path, "").place == place


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"", "the file is empty"),
        (b"# nothing\n", "the file is empty"),
        (b"\x89PNG\r\n\x1a\n\0\0", "not a text file"),
        (b'a = 1\nb = "cut sho', "line 2, the end of the file"),
        ("a = 1\nb = “x”".encode(), "use straight quotes"),
        (b"a = 1,5", "decimal point"),
        ("a =\u00a01".encode(), "no-break space"),
        (b"a = 1\na = 2\n", "line 2"),
        (b"a = " + b"[" * 5000, "nested more than 16"),
        (b"a = " + b"[" * 20 + b"]" * 20, "nested more than 16"),
        (b"a." * 100_000 + b"a = 1", "line 1: nested more than 16"),
        (b"a = " + b"9" * 5000, "thousands of digits"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_is_not_toml_is_refused_with_the_cause(data, words, tmp_path):
    (tmp_path / "a.toml").write_bytes(data)
    message = fault_of(read_document, tmp_path / "a.toml")
    assert message.startswith(str(tmp_path / "a.toml"))
    assert words in message


@pytest.mark.parametrize(
    ("text", "words"),
    [("a = 1", "missing"), ("format = true", "whole number"), ("format = 2", "needs a newer Rotorwash")],
)
def test_a_file_must_state_a_format_that_this_release_reads(text, words):
    assert words in fault_of(parse_document("a.toml", text).require_format, 1)
