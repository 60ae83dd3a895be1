# shellcheck shell=bash
# shellcheck source=scripts/lib/tools.sh
source "$(dirname "${BASH_SOURCE[0]}")/tools.sh"

# drill NAME [FLAG...]: runs scripts/drills/NAME.py, on a release build unless --binary names another.
drill() {
  local name=$1 binary=$PWD/.build/release/movejoin scripts=$PWD/scripts
  shift
  need_server
  need_debian python3
  [[ " $*" =~ \ (--binary|--help|-h) ]] || swift build --configuration release --product movejoin >&2
  cd "$OLDPWD" || exit
  PYTHONPATH=$scripts exec python3 -m "drills.$name" --binary "$binary" "$@"
}
