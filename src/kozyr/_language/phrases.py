"""Things to be said, in no language yet. They are plain dicts, so errors pickle with them."""

Phrase = dict[str, object]


def phrase(key: str, /, **details: object) -> Phrase:
    """A message of the language files, such as `"typed.no_fit"`, and the values of its fields."""
    return {"key": key, **details}


def listed(word: str, *items: object) -> object:
    """`a, b and c`, where `word` is `"and"` or `"or"`."""
    *first, last = items
    return phrase(f"word.{word}", first=tuple(first), last=last) if first else last
