"""man_page.py HEADER VERSION: prints php_poll(3), made of the header's /** comments */.

A comment that starts with "# " opens a section. Any other describes the lines that follow it, up to
the next blank one.
"""

import re
import sys
from pathlib import Path
from typing import Iterator

DOCUMENTED = re.compile(r"^/\*\* (?P<comment>(?s:.*?))\s*\*/\n(?P<code>(?:(?!/\*\*).+\n)*)", re.M)

OPENING = r""".TH PHP_POLL 3 "" "libphp_poll {version}" "Library Functions Manual"
.nh
.ad l
.SH NAME
php_poll \- wait for descriptors, timers, signals, processes and wake-ups
.SH SYNOPSIS
.nf
.B #include <php_poll.h>
.PP
cc program.c $(pkg\-config \-\-cflags \-\-libs php\-poll)
.fi"""

CLOSING = """.SH SEE ALSO
.BR epoll (7),
.BR poll (2),
.BR signal-safety (7)"""


def escape(line: str) -> str:
    return r"\&" + line.replace("\\", r"\e").replace("-", r"\-")


def paragraphs(comment: str, macro: str) -> Iterator[str]:
    for paragraph in filter(str.strip, comment.split("\n\n")):
        text = escape(" ".join(paragraph.split()))
        text = re.sub(r"`(.+?)`", r"\\fI\1\\fR", text)
        yield macro
        yield re.sub(r"\b(\w+)\(\)", r"\\fB\1\\fR()", text)


def declaration(code: str) -> Iterator[str]:
    if "#if" not in code:
        code = code.replace("#endif\n", "")
    # Prototypes are filled to the reader's width; the rest keeps the header's layout.
    if code.startswith("PHP_POLL_API"):
        for prototype in code.split("PHP_POLL_API")[1:]:
            yield from (".br", r"\fB" + escape(" ".join(prototype.split())) + r"\fR")
    else:
        yield from (".nf", *(rf"\fB{escape(line)}\fR" for line in code.splitlines()), ".fi")


def page(header: str, version: str) -> Iterator[str]:
    yield OPENING.format(version=version)
    for match in DOCUMENTED.finditer(header):
        comment = re.sub(r"^ \* ?", "", match["comment"], flags=re.M)
        if comment.startswith("# "):
            title, _, introduction = comment[2:].partition("\n")
            yield f".SH {title.upper()}"
            yield from paragraphs(introduction, ".PP")
        else:
            yield ".PP"
            yield from declaration(match["code"])
            yield from paragraphs(comment, '.IP "" 4')
    yield CLOSING


if __name__ == "__main__":
    print(*page(Path(sys.argv[1]).read_text(encoding="utf-8"), sys.argv[2]), sep="\n")
