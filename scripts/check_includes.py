"""Checks the #include lines of the files in argv against the layering in ALLOWED_INCLUDES."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

BASE = ["lib/base"]
PLATFORM = [*BASE, "lib/platform"]
HANDLES = [*PLATFORM, "lib/handles"]
ZEND = ["php/src/zend"]
FEATURES = [*ZEND, "php/src/time", "php/src/streams", "php/src/signals", "php/src/processes"]
POLL = [*FEATURES, "php/src/poll"]

# A file follows the entry with its longest prefix. It may include that entry's own files, the
# public headers, and the paths listed here.
ALLOWED_INCLUDES: dict[str, list[str]] = {
    "backends": PLATFORM,
    "lib/api": ["lib"],
    "lib/base": [],
    "lib/compiler_check.h": [],
    "lib/context": [*HANDLES, "lib/registrations", "lib/timers"],
    "lib/handles": PLATFORM,
    "lib/libphp_poll.cpp": ["backends", "lib"],
    "lib/platform": BASE,
    "lib/processes": HANDLES,
    "lib/registrations": PLATFORM,
    "lib/signals": HANDLES,
    "lib/timers": PLATFORM,
    "php/src": ["php"],
    "php/src/handles": POLL,
    "php/src/loop": POLL,
    "php/src/poll": FEATURES,
    "php/src/processes": ZEND,
    "php/src/signals": ZEND,
    "php/src/signals/spawn_hooks.cpp": [*ZEND, "php/src/processes", "php/src/signals"],
    "php/src/streams": ZEND,
    "php/src/time": ZEND,
    "php/src/zend": [],
}
PUBLIC_HEADERS = ["include", "php/php_io_poll.h", "php/php_io_poll_api.h"]
INCLUDE_LINE = re.compile(r'\s*#\s*include\s*["<]([^">]+)')


def find_violations(source: Path) -> Iterator[str]:
    layers = [layer for layer in ALLOWED_INCLUDES if source.is_relative_to(layer)]
    if not layers:
        yield f"{source}: ALLOWED_INCLUDES has no entry for this file"
        return
    layer = max(layers, key=len)
    allowed = [layer, *PUBLIC_HEADERS, *ALLOWED_INCLUDES[layer]]
    for line_number, line in enumerate(source.read_text().splitlines(), 1):
        match = INCLUDE_LINE.match(line)
        header = find_project_header(source, match[1]) if match else None
        if header and not any(header.is_relative_to(path) for path in allowed):
            yield f"{source}:{line_number}: {layer} may not include {header}"


def find_project_header(source: Path, name: str) -> Path | None:
    """Returns the included file's path in the checkout, or None for a system header."""
    for path in (source.parent / name, Path(name)):
        if path.is_file():
            return path.resolve().relative_to(Path.cwd())
    return None


if __name__ == "__main__":
    violations = [line for name in sys.argv[1:] for line in find_violations(Path(name))]
    sys.exit("\n".join(violations) or None)
