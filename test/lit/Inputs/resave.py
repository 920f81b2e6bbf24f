"""resave.py FORM INPUT OUTPUT writes a file again as another program would have saved, or mangled, it."""
import array
import sys
from pathlib import Path


def swapped(data):
    words = array.array("I", data)
    words.byteswap()
    return words.tobytes()


def windows_text(data):
    return data.decode().replace("\n", "\r\n")


def damaged_utf_16(data):
    """A lone surrogate, long before the text, and half a unit after it."""
    return ("; \ud800" + " " * 99999 + "\n" + data.decode()).encode("utf-16-le", "surrogatepass") + b"x"


FORMS = {
    "big-endian": swapped,
    "bom": lambda data: b"\xef\xbb\xbf" + data,
    "crlf": lambda data: data.replace(b"\n", b"\r\n"),
    "cr": lambda data: data.replace(b"\n", b"\r"),
    "utf-16": lambda data: ("\ufeff" + windows_text(data)).encode("utf-16-le"),
    "utf-16-be": lambda data: ("\ufeff" + windows_text(data)).encode("utf-16-be"),
    "utf-16-unmarked": lambda data: windows_text(data).encode("utf-16-le"),
    "utf-32": lambda data: ("\ufeff" + windows_text(data)).encode("utf-32-le"),
    "utf-32-be-unmarked": lambda data: windows_text(data).encode("utf-32-be"),
    "utf-16-damaged": damaged_utf_16,
    "powershell-redirect": lambda data: data.decode("cp437").encode("utf-16"),
    "replaced-bytes": lambda data: data.decode(errors="replace").encode(),
}

Path(sys.argv[3]).write_bytes(FORMS[sys.argv[1]](Path(sys.argv[2]).read_bytes()))
