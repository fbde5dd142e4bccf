"""Print the JSON Schema of `kozyr.dicts`: python -m tools.schema > docs/schema.json"""

import json
import re
import runpy
from pathlib import Path
from unittest.mock import patch

import typing_extensions
from pydantic import ConfigDict, TypeAdapter
from pydantic.json_schema import GenerateJsonSchema

SOURCE = Path(__file__).parents[1] / "src" / "kozyr" / "dicts.py"


class Untitled(GenerateJsonSchema):
    def field_title_should_be_set(self, schema: object) -> bool:
        return False


def schema() -> dict[str, object]:
    # Before Python 3.12, pydantic cannot read the standard library's TypedDict.
    with patch("typing.TypedDict", typing_extensions.TypedDict):
        module = runpy.run_path(str(SOURCE))
    public = typing_extensions.TypedDict("Public", {n: module[n] for n in module["__all__"]})
    adapter = TypeAdapter(list[public], config=ConfigDict(extra="forbid"))
    found = adapter.json_schema(schema_generator=Untitled, union_format="primitive_type_array")[
        "$defs"
    ]
    unions = found.pop("Public")["properties"]
    return {
        "$schema": Untitled.schema_dialect,
        "anyOf": [{"$ref": f"#/$defs/{name}"} for name in unions],
        "$defs": dict(sorted((unions | found).items())),
    }


if __name__ == "__main__":
    text = json.dumps(schema(), indent=1)
    print(re.sub(r"\n {5,}|\n {4}(?=})", " ", text))  # A line for each key.
