"""Usage: PYTHONPATH=bench python3 bench/php/tests/test_slices.py"""

import sys
import tempfile
import unittest
from pathlib import Path
from unittest.mock import patch

from php import slices


def create_command(source):
    return [sys.executable, "-c", f"import os, signal\nfrom php.slices import end_slice\n{source}"]


class FailedRoundTest(unittest.TestCase):
    @patch.object(slices, "TIMEOUT_SECONDS", 2)
    def test_paused_sample_cleans_up_after_timeout_of_another(self):
        with tempfile.TemporaryDirectory() as directory:
            marker = Path(directory, "marker")
            commands = {
                "paused": create_command(f"try: end_slice()\nfinally: os.mkdir('{marker}')"),
                "blocked": create_command("signal.pause()"),
            }
            with self.assertRaisesRegex(slices.SampleFailed, r"pause\(\): timeout after 2 s"):
                slices.run_round(commands)
            self.assertTrue(marker.exists())

    def test_closed_stdin_reports_exit_status(self):
        command = create_command("os.close(0); print(flush=True); os._exit(3)")
        with self.assertRaisesRegex(slices.SampleFailed, "status 3"):
            slices.run_round({"sample": command})


if __name__ == "__main__":
    unittest.main()
