import random
import unicodedata

import pytest

from station.errors import StationError
from station.formats.files import decode

WESTERN = ["Große", "café", "José", "grün", "É", "ß", "½", "“red”", "€", "…", "\xa0", "12", ",", ";", " ", "\n"]
DECLARED = ["# coding: cp1252\n", "charset=utf-8 "]  # Words in a file do not decide how it is read.
OTHER = ["χ²", "красный", "赤", "👩‍🔬", "\x1b", "e\u0301"]


def texts(words):
    rng = random.Random(1)
    yield from words
    for _ in range(400):
        yield "".join(rng.choices(words, k=rng.choice([2, 3, 5, 20, 2000])))


@pytest.mark.parametrize(
    ("mark", "encoding"),
    [("", "utf-8"), *(("\ufeff", f"utf-{form}") for form in ("8", "16-le", "16-be", "32-le", "32-be"))],
)
def test_unicode_text_comes_back_as_it_was_written(mark, encoding):
    for text in ["", *texts(WESTERN + DECLARED + OTHER)]:
        assert decode((mark + text).encode(encoding)) == unicodedata.normalize("NFC", text)


def test_windows_text_comes_back_unless_it_is_also_utf_8():
    for text in texts(WESTERN + DECLARED):
        data = text.encode("cp1252")
        as_utf_8 = data.decode(errors="replace")
        assert decode(data) == (text if "\ufffd" in as_utf_8 else unicodedata.normalize("NFC", as_utf_8))


@pytest.mark.parametrize("data", ["red 1".encode("utf-16")[:-1], "red 1".encode("utf-16-le"), b"red \x81", b"PK\0\0"])
def test_what_is_not_whole_text_is_refused(data):
    with pytest.raises(StationError, match="not a text file"):
        decode(data)
