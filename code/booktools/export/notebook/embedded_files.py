def write_files(files: dict[str, str]) -> None:
    """Write the chapter's data beside this notebook. An existing file is never replaced."""
    import base64
    import pathlib
    import zlib

    for name, encoded in files.items():
        path, data = pathlib.Path(name), zlib.decompress(base64.b64decode(encoded))
        if not path.exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(data)
        elif path.read_bytes() != data:
            print(f"Using your own {name}, which differs from the book's.")
