"""Collects what each check found, and gives the verdict."""

from collections import Counter, defaultdict
from textwrap import indent

from .differences import Difference


class Report:
    def __init__(self, strict: bool) -> None:
        self.strict = strict
        self.compared: Counter[str] = Counter()
        self.found: dict[tuple[str, bool], list[str]] = defaultdict(list)

    def add(
        self,
        part: str,
        compared: int,
        difference: Difference | None,
        promised: bool,
        case: str = "",
    ) -> None:
        self.compared[part] += compared
        if difference:
            self.found[part, promised and not difference.harmless].append(f"{case}{difference}")

    def failed(self) -> bool:
        return any(broken or self.strict for _, broken in self.found)

    def lines(self, part: str) -> str:
        for broken, verdict in (True, "BROKEN"), (False, "CHANGED" if self.strict else "changed"):
            if found := self.found.get((part, broken)):
                return (
                    f"{verdict:8}{part}: {len(found)}, the first at\n{indent(found[0], ' ' * 10)}"
                )
        count = self.compared[part]
        return f"{'same':8}{part} ({count:,})" if count else f"{'not run':8}{part}"

    def __str__(self) -> str:
        return "\n".join(map(self.lines, self.compared))
