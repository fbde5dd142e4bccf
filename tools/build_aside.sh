# Sourced by the checks that need a build of their own. It leaves the checkout untouched.

cd "$(dirname "${BASH_SOURCE[0]}")/.."
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# build_aside PYTHON CFLAGS: build a copy of the sources, and put it first on PYTHONPATH.
build_aside() {
    mkdir "$scratch/kozyr"
    tar -c --exclude '*.so' --exclude __pycache__ --exclude '*.egg-info' \
        cython src setup.py pyproject.toml README.md LICENSE | tar -x -C "$scratch/kozyr"
    (
        cd "$scratch/kozyr"
        KOZYR_UNOPTIMISED=1 CFLAGS=$2 "$1" setup.py -q build_ext --inplace
    ) > "$scratch/build.log" 2>&1 || { cat "$scratch/build.log"; return 1; }
    export PYTHONPATH=$scratch/kozyr/src
}
