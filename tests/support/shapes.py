"""What a type looks like as JSON, in a form that two families of classes can be compared by."""

from msgspec import inspect as kinds

_PLAIN = {
    kinds.StrType: "text",
    kinds.IntType: "integer",
    kinds.FloatType: "number",
    kinds.BoolType: "boolean",
    kinds.NoneType: "null",
    kinds.AnyType: "anything",
}


def facts(kind, *, by_attribute=False):
    """A set of statements such as `challenge.helps[].who: text`, one for all that a place may hold.

    With `by_attribute`, places have the names that Python knows them by. Without, they have their
    names in JSON, and a field that has no default is also said to be `required`.
    """

    def walk(info, place, within):
        match info:
            case kinds.Metadata():
                yield from walk(info.type, place, within)
            case kinds.UnionType():
                for each in info.types:
                    yield from walk(each, place, within)
            case kinds.LiteralType():
                yield from (f"{place}: {value!r}" for value in info.values)
            case kinds.EnumType():
                yield from (f"{place}: {each.value!r}" for each in info.cls)
            case kinds.VarTupleType() | kinds.ListType():
                yield from walk(info.item_type, f"{place}[]", within)
            case kinds.DictType():
                yield from walk(info.key_type, f"{place}{{key}}", within)
                yield from walk(info.value_type, f"{place}{{}}", within)
            case kinds.NamedTupleType() | kinds.StructType(array_like=True):
                for index, each in enumerate(info.fields):
                    yield from walk(each.type, f"{place}[{index}]", within)
            case kinds.TupleType():
                for index, each in enumerate(info.item_types):
                    yield from walk(each, f"{place}[{index}]", within)
            case kinds.StructType() | kinds.DataclassType() if info.cls in within:
                yield f"{place}: as {within[info.cls]}"
            case kinds.StructType() | kinds.DataclassType():
                yield f"{place}: object"
                for each in info.fields:
                    inner = f"{place}.{each.name if by_attribute else each.encode_name}"
                    if each.required and not by_attribute:
                        yield f"{inner}: required"
                    yield from walk(each.type, inner, within | {info.cls: place})
            case _:
                yield f"{place}: {_PLAIN[type(info)]}"

    return set(walk(kinds.type_info(kind), "", {}))
