"""What can be told from the files alone."""

import subprocess

from harness import ROOT


def test_the_protobuf_schema_breaks_nothing(release):
    subprocess.run(["buf", "breaking", "--against", release.folder], cwd=ROOT, check=True)


def test_no_released_migration_has_changed(release):
    released = sorted(release.folder.glob("sql/*.sql"))
    assert released
    for file in released:
        assert (ROOT / "sql" / file.name).read_bytes() == file.read_bytes(), file.name
