"""Checks the Markdown pages that it is given. scripts/checks/docs runs it and sets its environment.

A C, C++ or PHP block is an exact excerpt of a file in examples/, or else a whole program that
builds and runs without a warning. A C block without main() is only compiled, beside PHP's headers.
An `output` block holds what the program before it prints.
"""

import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

BLOCK = re.compile(r"^( *)```(\S*)\n(.*?)^\1```$", re.MULTILINE | re.DOTALL)
LINK = re.compile(r"\]\((?![a-z]+:)([^)#\s]*)(?:#([^)\s]*))?\)")
OUR_PATH = re.compile(r"(?<![\w/.-])(?:\./)?((?:scripts|examples|bench|tests|\.ci)/[\w./-]*\w)")
COMPILERS = {"c": ["cc", "-xc", "-std=gnu23"], "cpp": ["c++", "-xc++", "-std=c++23"]}
WARNINGS = ["-Wall", "-Wextra", "-Werror"]
NOT_CODE = {"text", "console", "ini", "json", "meson", "cmake"}


class Fault(Exception):
    pass


def run(command: list[str], source: str = "") -> str:
    try:
        result = subprocess.run(command, input=source, capture_output=True, text=True, timeout=60, check=False)
    except subprocess.TimeoutExpired as error:
        raise Fault(f"{command[0]} does not end") from error
    if result.returncode != 0 or result.stderr:
        raise Fault(f"{command[0]} gave status {result.returncode}\n{result.stdout}{result.stderr}")
    return result.stdout


def lines_of(code: str) -> str:
    return "".join(f"\n{line.strip()}" for line in code.splitlines()) + "\n"


def is_excerpt(code: str) -> bool:
    files = (file for file in Path("examples").rglob("*") if file.is_file())
    return any(lines_of(code) in lines_of(file.read_text(errors="replace")) for file in files)


def run_php(code: str, scratch: Path) -> str:
    if not code.startswith("<?php"):
        raise Fault("neither a whole program nor an excerpt of a file in examples/")
    script = scratch / "block.php"
    script.write_text(code)
    settings = [f"extension={os.environ['EXTENSION']}", "extension=posix", "extension=sockets", "display_errors=stderr", "error_reporting=-1"]
    return run([os.environ["PHP"], "-n", *(f"-d{setting}" for setting in settings), str(script)])


def run_native(language: str, code: str, scratch: Path) -> str:
    compiler = [*COMPILERS[language], *WARNINGS, "-Iinclude", "-"]
    if not re.search(r"\bmain\(", code):
        headers = run([os.environ["PHP_CONFIG"], "--includes"]).replace("-I", "-isystem").split()
        return run([*compiler, *headers, "-Iphp", "-D_GNU_SOURCE", "-Wno-unused-parameter", "-fsyntax-only"], code)
    program = str(scratch / "block")
    run([*compiler, "-xnone", os.environ["LIBRARY"], "-pthread", "-o", program], code)
    return run([program])


def check_shell(code: str) -> None:
    run(["bash", "-n"], code)
    for name in OUR_PATH.findall(code):
        if not Path(name).exists():
            raise Fault(f"there is no {name}")
        if name.startswith("scripts/") and not name.endswith(".sh") and not os.access(name, os.X_OK):
            raise Fault(f"{name} is not executable")


def check_block(language: str, code: str, printed: str | None) -> str | None:
    """Returns what the block printed, if it was run."""
    if language == "output":
        if code != printed:
            raise Fault(f"the program before it printed:\n{printed}")
    elif language in ("sh", "bash"):
        check_shell(code)
    elif language == "php" or language in COMPILERS:
        if not is_excerpt(code):
            with tempfile.TemporaryDirectory() as scratch:
                return run_php(code, Path(scratch)) if language == "php" else run_native(language, code, Path(scratch))
    elif language not in NOT_CODE:
        raise Fault(f"cannot check a block of the language '{language}'")
    return None


def anchors_of(page: Path) -> set[str]:
    headings = re.findall(r"^#+ (.*)", BLOCK.sub("", page.read_text()), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def check_link(page: Path, path: str, anchor: str | None) -> None:
    target = page.parent / path if path else page
    if not target.exists():
        raise Fault(f"there is no {path}")
    if anchor and target.suffix == ".md" and anchor not in anchors_of(target):
        raise Fault(f"{target} has no heading #{anchor}")


def check_page(page: Path) -> Iterator[str | None]:
    """Yields a fault or None for each block and link."""
    text = page.read_text()
    prose = BLOCK.sub(lambda block: re.sub(".", " ", block[0]), text)
    printed = None
    for match in [*BLOCK.finditer(text), *LINK.finditer(prose)]:
        try:
            if match.re is BLOCK:
                printed = check_block(match[2], re.sub(f"(?m)^{match[1]}", "", match[3]), printed)
            else:
                check_link(page, match[1], match[2])
            yield None
        except Fault as fault:
            printed = None
            line = text.count("\n", 0, match.start()) + 1
            yield f"{page}:{line}: {fault}"


def main() -> int:
    results = [result for name in sys.argv[1:] for result in check_page(Path(name))]
    faults = [result for result in results if result]
    print(*faults, f"{len(results)} blocks and links, {len(faults)} wrong", sep="\n")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
