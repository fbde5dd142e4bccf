"""The releases, oldest first, and their commits."""

RELEASES = {
    "1.0": "e9ab369",
}
