# What both scripts start with. They need x86-64 Debian with Python 3.11 or later, git, GCC and
# micromamba, and install the rest.
set -euo pipefail
cd "$(dirname "$0")/.."
root=$PWD
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

step() { echo "== $1 (at $SECONDS s)"; }

install_packages() {
    local as_root=()
    dpkg -s "$@" &> /dev/null && return
    ((EUID == 0)) || as_root=(sudo)
    "${as_root[@]}" apt-get -qq update
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get -qq install --no-install-recommends "$@" > /dev/null
}

# From the metadata, so that kozyr is not built again.
install_extras() {
    python - "$@" > "$scratch/extras.txt" <<'PYTHON'
import sys, tomllib
with open("pyproject.toml", "rb") as file:
    extras = tomllib.load(file)["project"]["optional-dependencies"]
print(*(line for name in sys.argv[1:] for line in extras[name]), sep="\n")
PYTHON
    pip install -q -r "$scratch/extras.txt"
}

# Run two functions at once. The second one's output follows the first one's.
side_by_side() {
    local status=0 first
    "$1" &
    first=$!
    "$2" > "$scratch/second.log" 2>&1 &
    wait $! || status=$?
    wait $first || status=$?
    cat "$scratch/second.log"
    step "$( ((status)) && echo FAILED || echo Passed)"
    return $status
}
