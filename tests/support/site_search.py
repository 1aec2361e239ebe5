"""Searching every file of a built site for a marker, including embedded and archived files."""

import base64
import io
import json
import re
import zipfile
import zlib

EMBEDDED_FILE = re.compile(r"""'([^'\n]+)': \(\n((?:"[\w+/=]+"\n)+)\)""")


def expand_file(name, data):
    """Yield (name, content) for a file and for each file inside it."""
    yield name, data
    if name.endswith(".zip"):
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            for entry in archive.namelist():
                yield from expand_file(f"{name}:{entry}", archive.read(entry))
    elif name.endswith(".ipynb"):
        source = "".join(line for cell in json.loads(data)["cells"] for line in cell["source"])
        for path, encoded in EMBEDDED_FILE.findall(source):
            yield f"{name}:{path}", zlib.decompress(base64.b64decode(encoded))


def find_marker(book, marker):
    """Return the names of the published files that contain `marker`."""
    return {
        name
        for file in filter(lambda path: path.is_file(), book.site.rglob("*"))
        if "_runtime" not in file.parts
        for name, data in expand_file(file.relative_to(book.site).as_posix(), file.read_bytes())
        if marker.encode() in data
    }
