"""example_output.py NAME PROGRAM: an example succeeds and prints what it should."""

import re
import subprocess
import sys

EXPECTED = {
    "first": "the timer is ready\nthe pipe is ready\n",
    "demo": r"""libphp_poll [\d.]+ on \w+
timer    tick 1 of 3
timer    tick 2 of 3
timer    tick 3 of 3
socket   received "hello"
notify   woken by another thread
signal   SIGUSR1 from our child
process  the child exited with 7
""",
}

output = subprocess.check_output(sys.argv[2:], text=True)
if not re.fullmatch(EXPECTED[sys.argv[1]], output):
    sys.exit(f"Unexpected output:\n{output}")
