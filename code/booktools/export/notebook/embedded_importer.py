def install_importer(sources: dict[str, str], data_files: dict[str, str]) -> None:
    """Make modules and their data importable from memory. Nothing is written to disk."""
    import base64
    import importlib.abc
    import importlib.machinery
    import linecache
    import sys
    import zlib

    prefix = "<book>/"

    class EmbeddedImporter(importlib.abc.SourceLoader):
        def find_spec(self, name: str, *_: object) -> importlib.machinery.ModuleSpec | None:
            stem = name.replace(".", "/")
            is_package = any(path.startswith(stem + "/") for path in [*sources, *data_files])
            if not (is_package or stem + ".py" in sources):
                return None
            file = self.get_filename(name)
            lines = self.get_data(file).decode().splitlines(keepends=True)
            linecache.cache[file] = (0, None, lines, file)
            spec = importlib.machinery.ModuleSpec(name, self, origin=file, is_package=is_package)
            spec.has_location = True
            return spec

        def get_filename(self, name: str) -> str:
            stem = name.replace(".", "/")
            return prefix + stem + (".py" if stem + ".py" in sources else "/__init__.py")

        def get_data(self, path: str) -> bytes:
            path = path.replace("\\", "/").removeprefix(prefix)
            if path in data_files:
                return zlib.decompress(base64.b64decode(data_files[path]))
            if path.endswith(".py"):
                return sources.get(path, "").encode()
            raise FileNotFoundError(f"This notebook does not include {path}.")

    # Unload any other copy, so that this notebook gets the code that it was made with.
    packages = {path.split("/")[0].removesuffix(".py") for path in sources}
    for name in [name for name in sys.modules if name.split(".")[0] in packages]:
        del sys.modules[name]
    sys.meta_path.insert(0, EmbeddedImporter())
