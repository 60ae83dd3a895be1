"""scripts/lint runs the check on the app. This shows that it can fail."""

import os
import subprocess

from harness import ROOT

TOO_NEW = [
    ("js", "/(?<!a)b/.test('b');", "a lookbehind"),
    ("js", "new RegExp('(?<=a)b');", "a lookbehind"),
    ("js", "/[a--b]/v.test('b');", "the v flag"),
    ("js", "class A { static {} }", "a static block"),
    ("js", "navigator.vibrate(1);", "vibrate"),
    ("js", "requestIdleCallback(() => {});", "requestIdleCallback"),
    ("js", "document.body.attachInternals();", "attachInternals"),
    ("css", "a {\n  color: color-mix(in srgb, red, blue);\n}", "color-mix"),
    ("css", "a {\n  field-sizing: content;\n}", "field-sizing"),
    ("css", "a:user-invalid {\n  color: red;\n}", "user-invalid"),
    ("css", "a {\n  & b {\n  }\n}", "nesting"),
    ("css", "@media (width > 5rem) {\n}", "a media range"),
]


def test_what_safari_16_lacks_is_named(tmp_path):
    expected = {}
    for number, (extension, source, name) in enumerate(TOO_NEW):
        path = tmp_path / f"{number}.{extension}"
        path.write_text(source)
        expected[path] = f"{path}: Safari 16.0 lacks {name}"
    result = subprocess.run(
        ["node", ROOT / "scripts/check-safari.js", *expected],
        env=os.environ | {"NODE_PATH": "/usr/share/nodejs"},
        capture_output=True,
        text=True,
    )
    assert result.stderr.splitlines() == list(expected.values())
    assert result.returncode == 1
