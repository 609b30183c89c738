"""Writes small Georges files, and a set of definitions that has every kind of element."""

from xml.sax.saxutils import quoteattr

import gamedefs as gd


def attributes(**values):
    return "".join(f" {name}={quoteattr(str(value))}" for name, value in values.items())


def typ(kind, labels=None, **others):
    lines = "".join(f"  <DEFINITION{attributes(Label=k, Value=v)}/>\n" for k, v in (labels or {}).items())
    return f'<?xml version="1.0"?>\n<TYPE{attributes(Type=kind, **others)}>\n{lines}</TYPE>\n'


def dfn(elements, parents=()):
    """Each element is a file name, with `[]` after it for an array and `=default`; or `*` for a pointer."""
    lines = [f'  <PARENT Name="{parent}"/>\n' for parent in parents]
    for name, description in elements.items():
        file, _, default = description.partition("=")
        kind = "DfnPointer" if file == "*" else "Dfn" if ".dfn" in file else "Type"
        extras = {} if file == "*" else {"Filename": file.removesuffix("[]")}
        extras |= ({"Default": default} if default else {}) | ({"Array": "true"} if file.endswith("[]") else {})
        lines.append(f"  <ELEMENT{attributes(Name=name, Type=kind, **extras)}/>\n")
    return f'<?xml version="1.0"?>\n<DFN>\n{"".join(lines)}</DFN>\n'


def node(value, name=None, depth=1):
    """A dict is a struct, a list an array, and a pair of a definition and a dict a pointer."""
    indent, named = "  " * depth, "" if name is None else attributes(Name=name)
    if isinstance(value, tuple):
        tag, named, value = "VSTRUCT", attributes(DfnName=value[0]) + named, value[1]
    elif isinstance(value, dict | list):
        tag = "STRUCT" if isinstance(value, dict) else "ARRAY"
    else:
        return f"{indent}<ATOM{named}{attributes(Value=value)}/>\n"
    children = value.items() if isinstance(value, dict) else [(None, item) for item in value]
    inside = "".join(node(child, key, depth + 1) for key, child in children)
    return f"{indent}<{tag}{named}>\n{inside}{indent}</{tag}>\n" if inside else f"{indent}<{tag}{named}/>\n"


def form(*parents, **values):
    lines = "".join(f'  <PARENT Filename="{parent}"/>\n' for parent in parents)
    return f'<?xml version="1.0"?>\n<FORM Version="0.0" State="modified">\n{lines}{node(values)}</FORM>\n'


def raw_form(content):
    return f"<FORM>\n<STRUCT>\n{content}\n</STRUCT>\n</FORM>\n"


KIT = {
    "whole.typ": typ("SignedInt", {"Plenty": "500", "Double": "n*2"}, Default=6),
    "real.typ": typ("Double"),
    "word.typ": typ("String", {"Blue": "b"}),
    "share.typ": typ("UnsignedInt", Default=0, Min=0, Max=100),
    "flag.typ": typ("String", {"true": "true", "false": "false"}, Default="false", UI="NonEditableCombo"),
    "size.typ": typ("String", {"Small": "S", "Large": "L"}, Default="Small", UI="NonEditableCombo"),
    "tint.typ": typ("Color", Default="0,0,0"),
    "spot.dfn": dfn({"x": "whole.typ", "y": "whole.typ", "tags": "word.typ[]"}),
    "note.dfn": dfn({"x": "word.typ=nx", "k": "word.typ"}),
    "toy.dfn": dfn(
        {
            "n": "whole.typ",
            "o": "whole.typ=2",
            "r": "real.typ",
            "s": "word.typ",
            "t": "word.typ",
            "ns": "whole.typ[]=5",
            "at": "spot.dfn",
            "path": "spot.dfn[]",
            "any": "*",
            "share": "share.typ",
            "flag": "flag.typ",
            "size": "size.typ",
            "tint": "tint.typ",
            "Odd name? ": "whole.typ",
        }
    ),
    "old.toy": form(r=1.5),
    "ma.toy": form(
        "old.toy", n=10, o="n+1", s="$filename", ns=[1, 2], path=[{"x": 3, "y": 4}], any=("spot.dfn", {"x": 8})
    ),
    "pa.toy": form(n=20, r=2.5, t="dad", ns=[7, 8, 9]),
}


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


def load(folder, files=None, **toys):
    """The kit with more files, and with a `.toy` form for each keyword."""
    return gd.georges.load(write(folder, KIT | (files or {}) | {f"{name}.toy": text for name, text in toys.items()}))
