# shellcheck shell=bash
# Installs what a script needs, and only what is missing. Sourcing it moves to the repository's root.

cd "$(dirname "${BASH_SOURCE[0]}")/../.." || exit
tools=$PWD/.build/tools

fail() {
  echo "$(basename "$0"): $*" >&2
  exit 1
}

# need_debian PACKAGE...
need_debian() {
  if ! command -v dpkg-query >/dev/null; then
    echo "Not a Debian system: assuming that the equivalents of these are installed: $*" >&2
    return
  fi
  local package missing=() as_root=()
  for package; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] || missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  if ((EUID != 0)); then
    command -v sudo >/dev/null || fail "packages are missing. As root, run: apt-get install ${missing[*]}"
    as_root=(sudo)
  fi
  echo "Installing ${missing[*]}" >&2
  "${as_root[@]}" apt-get update -qq >&2
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}

need_swift() {
  command -v swift >/dev/null || fail "Swift 6.2 or later is needed: see https://www.swift.org/install/"
}

# Everything that building and running the server takes.
need_server() {
  need_swift
  need_debian pkg-config postgresql tzdata libpq-dev libmicrohttpd-dev libnghttp2-dev libsodium-dev zlib1g-dev
  need_debian libjs-leaflet
  need_debian libcurl4-openssl-dev libcctz-dev libidn2-dev libssl-dev
}

# Puts a virtual environment with scripts/requirements.txt first on PATH.
need_python() {
  need_debian python3-venv
  if ! cmp -s scripts/requirements.txt "$tools/python/requirements.txt"; then
    python3 -m venv "$tools/python"
    "$tools/python/bin/pip" install --quiet --disable-pip-version-check -r scripts/requirements.txt >&2
    cp scripts/requirements.txt "$tools/python/"
  fi
  PATH=$tools/python/bin:$PATH
}

# need_conda PACKAGE: for programs that Debian lacks. Puts the package's programs last on PATH.
need_conda() {
  local prefix=$tools/conda/${1%%=*}
  if [[ ! -d $prefix/bin ]]; then
    command -v micromamba >/dev/null || fail "$1 comes from conda-forge: install micromamba first"
    micromamba create --quiet --yes --prefix "$prefix" --override-channels --channel conda-forge "$1" >&2
  fi
  PATH=$PATH:$prefix/bin
}
