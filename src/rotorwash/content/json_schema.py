"""A spec as a JSON Schema, with each key in every unit that it may be written in."""

import re
from typing import Any

from msgspec import NODEFAULT, inspect

from rotorwash.base.units import spellings
from rotorwash.content.document import LIST_LIMIT
from rotorwash.content.schema import alternatives

Schema = dict[str, Any]

_BOUNDS = {"gt": "exclusiveMinimum", "ge": "minimum", "le": "maximum"}


def json_schema(spec: type, title: str) -> Schema:
    """Draft 7, which editors know best. It cannot tell whether a name or a place makes sense."""
    kind = inspect.type_info(spec)
    assert isinstance(kind, inspect.StructType)
    tables: dict[str, Schema] = {}
    top = _table(kind, tables)
    return {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": title,
        **top,
        "definitions": tables,
    }


def _table(kind: inspect.StructType, tables: dict[str, Schema]) -> Schema:
    properties: Schema = {}
    required, rules = [], []
    for field in kind.fields:
        keys = spellings(field.name)
        for key, to_si in keys.items():
            properties[key] = _value(field.type, to_si, tables) | _default(field.default, to_si)
        if len(keys) == 1:
            required += [field.name] * field.required
        elif field.required:
            rules.append({"anyOf": [{"required": [key]} for key in keys]})
    table = {"type": "object", "properties": properties, "additionalProperties": False}
    return table | ({"required": required} if required else {}) | ({"allOf": rules} if rules else {})


def _value(kind: inspect.Type, to_si: float, tables: dict[str, Schema]) -> Schema:
    choices = alternatives(kind)
    if len(choices) > 1:
        return {"anyOf": [_value(each, to_si, tables) for each in choices]}
    match choices[0]:
        case inspect.Metadata(type=plain):
            return _value(plain, to_si, tables)
        case inspect.StructType() as table:
            if (name := table.cls.__name__) not in tables:
                tables[name] = _table(table, tables)
            return {"$ref": f"#/definitions/{name}"}
        case inspect.VarTupleType(item_type=item, min_length=fewest, max_length=most):
            each = _value(item, to_si, tables)
            listed = {"type": "array", "items": each, "minItems": fewest or 0, "maxItems": most or LIST_LIMIT}
            return {"anyOf": [each, listed]} if isinstance(item, inspect.StrType) else listed
        case inspect.TupleType(item_types=items):
            listed = {"type": "array", "items": [_value(each, to_si, tables) for each in items]}
            return listed | {"minItems": len(items), "maxItems": len(items)}
        case inspect.DictType(value_type=item):
            return {"type": "object", "additionalProperties": _value(item, to_si, tables)}
        case inspect.FloatType() | inspect.IntType() as number:
            given = {word: getattr(number, name) for name, word in _BOUNDS.items()}
            bounds = {word: _rounded(bound / to_si) for word, bound in given.items() if bound is not None}
            return {"type": "integer" if isinstance(number, inspect.IntType) else "number", **bounds}
        case inspect.StrType(min_length=fewest, max_length=most):
            return {"type": "string", "minLength": fewest or 0} | ({"maxLength": most} if most else {})
        case inspect.LiteralType(values=values):
            # The list is for completion, and the pattern takes the other spellings that the reader does.
            pattern = "|".join(_in_any_case(str(each)) for each in values)
            return {"type": "string", "anyOf": [{"enum": list(values)}, {"pattern": f"^({pattern})$"}]}
        case inspect.BoolType():
            return {"type": "boolean"}
        case inspect.TimeType():
            return {"type": "string", "pattern": r"^\d\d?(:\d\d?){0,2}$"}
    raise TypeError(f"{kind} has no schema")


def _default(value: object, to_si: float) -> Schema:
    if isinstance(value, float):
        return {"default": _rounded(value / to_si)}
    return {"default": value} if value is not NODEFAULT and isinstance(value, str | int) else {}


def _rounded(value: float) -> float:
    rounded = float(f"{value:.12g}")
    return int(rounded) if rounded.is_integer() else rounded


def _in_any_case(word: str) -> str:
    return re.sub("[a-z_]", lambda c: "[ _-]" if c[0] == "_" else f"[{c[0]}{c[0].upper()}]", word.lower())
