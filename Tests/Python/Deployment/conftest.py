"""These tests need programs from conda-forge, so .ci/run runs them and scripts/test does not."""

import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "EndToEnd"))
