"""Text, however it was saved or typed."""

import codecs
import unicodedata

# The UTF-32 marks come first: the little-endian one starts with UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def decode(data: bytes) -> str:
    """UTF-8, UTF-16, UTF-32 or Windows-1252, without a byte-order mark. It never fails.

    Line endings are left as they are.
    """
    if encoding := _wide_encoding(data):
        return data.decode(encoding, errors="replace").lstrip("\ufeff")
    data = data.removeprefix(codecs.BOM_UTF8)
    try:
        return data.decode("utf-8").lstrip("\ufeff")
    except UnicodeDecodeError:
        return data.decode("cp1252", errors="replace")


def name_key(name: str) -> str:
    """The same for two typings of a name that differ in case, spacing or kind of apostrophe."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().replace("’", "'").split())


def _wide_encoding(data: bytes) -> str | None:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    # Without a mark, UTF-16 shows itself by the empty half of each Latin letter.
    start = data[:400]
    even, odd = start[0::2].count(0), start[1::2].count(0)
    if max(even, odd) * 4 > len(start):
        return "utf-16-be" if even > odd else "utf-16-le"
    return None
