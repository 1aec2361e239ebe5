"""Make the theme's fonts from their Fontsource packages. Needs npm, fonttools and brotli."""

import shutil
import subprocess
import tarfile
import tempfile
from pathlib import Path

from fontTools import subset

FONTS = Path(__file__).parents[1] / "code/booktools/html/theme/static/fonts"
# Letters, accents, Greek, operators, arrows, brackets, and the bold, italic, script and
# double-struck alphabets. The full font is four times the size.
MATHS = (
    "20-7e,a0-b7,d7,f7,131,237,2c6-2dc,300-30c,332,391-3c9,3d1,3d5,3f5,2010-2026,2032-2034,"
    "203e,2061-2064,20d7,2102,210b-2113,2115,211a-211d,2124,212c,2130-2133,2190-2195,21a6,"
    "21d0-21d4,2200-222b,2236,223c,2243-2248,2254,2260-2265,226a-226b,227a-227b,2282-2287,"
    "2295-2299,22a4-22a5,22c0-22c6,22ee-22f1,2308-230b,23de-23df,27c2,27e8-27e9,27f5-27fa,"
    "1d400-1d467,1d49c-1d4b5,1d538-1d550,1d6e2-1d71b,1d7ce-1d7d9"
)


def unpack(package: str, temp_directory: Path) -> Path:
    """Return the directory of an npm package."""
    command = ["npm", "pack", "--silent", package]
    name = subprocess.run(
        command, cwd=temp_directory, check=True, capture_output=True, text=True
    ).stdout
    with tarfile.open(temp_directory / name.strip()) as archive:
        archive.extractall(temp_directory / package, filter="data")
    return temp_directory / package / "package"


def main() -> None:
    """Write the fonts and their licenses."""
    with tempfile.TemporaryDirectory() as temp_directory:
        serif = unpack("@fontsource/source-serif-4@5.3.1", Path(temp_directory))
        for style in ("400-normal", "400-italic", "600-normal"):
            source = serif / f"files/source-serif-4-latin-{style}.woff2"
            shutil.copyfile(source, FONTS / f"serif-{style}.woff2")
        shutil.copyfile(serif / "LICENSE", FONTS / "serif.LICENSE.txt")
        stix = unpack("@fontsource/stix-two-math@5.3.0", Path(temp_directory))
        subset.main(
            [
                str(stix / "files/stix-two-math-latin-400-normal.woff2"),
                f"--unicodes={MATHS}",
                "--layout-features=ssty,dtls,flac,kern",
                "--no-hinting",
                "--flavor=woff2",
                f"--output-file={FONTS / 'math.woff2'}",
            ]
        )
        shutil.copyfile(stix / "LICENSE", FONTS / "math.LICENSE.txt")


if __name__ == "__main__":
    main()
