"""Values that fit a scenario's types but that nobody would write, so that they reach the rules."""

from msgspec import inspect


def invented(kind, words, random):
    match kind:
        case inspect.StructType():
            wanted = [field for field in kind.fields if field.required or random.random() < 1 / len(kind.fields)]
            return {field.encode_name: invented(field.type, words, random) for field in wanted}
        case inspect.UnionType():
            return invented(_member(kind, random), words, random)
        case inspect.LiteralType():
            return random.choice(kind.values)
        case inspect.DictType():
            return {invented(kind.key_type, words, random): invented(kind.value_type, words, random)}
        case inspect.VarTupleType():
            return [invented(kind.item_type, words, random) for _ in range(random.choice([0, 1, 1, 2]))]
        case inspect.TupleType():
            return [invented(item, words, random) for item in kind.item_types]
        case inspect.BoolType():
            return random.random() < 0.8
        case inspect.StrType():
            return random.choice(words)
    return random.choice([kind.ge or 0, kind.le or 99, 1, 2, 3])


def amended(value, kind, words, random):
    """The same, with one key somewhere inside it added or changed."""
    if isinstance(kind, inspect.UnionType):
        kind = _member(kind, random)
    if isinstance(kind, inspect.StructType) and isinstance(value, dict):
        field = random.choices(kind.fields, [len(keys_of(field.type)) + 1 for field in kind.fields])[0]
        return value | {field.encode_name: amended(value.get(field.encode_name), field.type, words, random)}
    if isinstance(kind, inspect.VarTupleType) and isinstance(value, list) and value:
        place = random.randrange(len(value))
        return [*value[:place], amended(value[place], kind.item_type, words, random), *value[place + 1 :]]
    return invented(kind, words, random)


def keys_of(kind):
    """Every field, however deep."""
    fields = getattr(kind, "fields", ())
    inner = [field.type for field in fields] + list(getattr(kind, "types", ()))
    inner += [getattr(kind, name) for name in ("item_type", "value_type") if hasattr(kind, name)]
    return [*fields, *(field for part in inner for field in keys_of(part))]


def _member(union, random):
    return random.choice([member for member in union.types if not isinstance(member, inspect.NoneType)])
