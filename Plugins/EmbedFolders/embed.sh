#!/usr/bin/env bash
# embed.sh ROOT OUTPUT FOLDER...: writes the folders' files as Swift literals.
set -euo pipefail
cd "$1"
{
  echo 'let encodedFiles: [(path: String, base64: StaticString)] = ['
  find "${@:3}" -type f ! -name '.*' | LC_ALL=C sort | while read -r path; do
    printf '  ("%s", "%s"),\n' "$path" "$(base64 --wrap=0 "$path")"
  done
  echo ']'
} >"$2"
