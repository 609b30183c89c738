"""The API reference, from the signatures and docstrings in the package's source and stubs."""

import ast
import importlib.util
from pathlib import Path

PACKAGE = Path(__file__).parents[1] / "python/gamedefs"
MODULES = ["gamedefs", *(f"gamedefs.{name}" for name in ("ta", "tdf", "archive", "plot", "georges", "bob"))]

INTRODUCTION = """\
# API

Every public function and class. The keys of a view are under [fields](fields.md). `python docs/generate.py` writes
this page from the package's source and stubs.
"""


def definitions(module, name):
    """The nodes that define a name, overloads included, found by following imports within the package."""
    path = next(
        candidate
        for suffix in (".pyi", ".py", "/__init__.py")
        if (candidate := PACKAGE.parent / (module.replace(".", "/") + suffix)).exists()
    )
    body = ast.parse(path.read_text("utf-8")).body
    if own := [node for node in body if getattr(node, "name", None) == name]:
        return own
    package = module if path.name == "__init__.py" else module.rpartition(".")[0]
    for node in body:
        for alias in node.names if isinstance(node, ast.ImportFrom) and node.level and node.module else []:
            if (alias.asname or alias.name) in (name, "*"):
                source = importlib.util.resolve_name("." * node.level + node.module, package)
                if found := definitions(source, name if alias.name == "*" else alias.name):
                    return found
    return []


def signature(name, node):
    """Without the types of the parameters, which an editor shows and which would bury the names."""
    result = f" -> {ast.unparse(node.returns)}".replace("'", "") if node.returns else ""
    if any(ast.unparse(decorator) == "property" for decorator in node.decorator_list):
        return name + result.replace(" ->", ":")
    for argument in ast.walk(node.args):
        if isinstance(argument, ast.arg):
            argument.annotation = None
    arguments = ast.unparse(node.args).removeprefix("self").removeprefix("cls").lstrip(", /")
    return f"{name}({arguments}){result}"


def entry(name, overloads):
    about = next(filter(None, map(ast.get_docstring, overloads)), "")
    lines = [line.strip() for line in about.splitlines() if line.strip() not in ("", "Args:")]
    return f"- `{signature(name, overloads[-1])}`" + "".join(f"\n  {line}" for line in lines)


def members(node):
    methods, lines = {}, []
    for child in node.body:
        if isinstance(child, ast.AnnAssign) and not child.target.id.startswith("_"):
            lines.append(f"- `{child.target.id}: {ast.unparse(child.annotation).strip(chr(39))}`")
        elif isinstance(child, ast.Expr) and lines and child is not node.body[0]:
            lines[-1] += f"\n  {child.value.value}"
        elif isinstance(child, ast.FunctionDef) and not child.name.startswith("_"):
            is_setter = any(
                ast.unparse(decorator).endswith((".setter", ".deleter")) for decorator in child.decorator_list
            )
            methods.setdefault(child.name, []).extend([] if is_setter else [child])
    return lines + [entry(name, overloads) for name, overloads in methods.items()]


def api_page():
    parts = [INTRODUCTION]
    for module in MODULES:
        loaded = importlib.import_module(module)
        found = {name: nodes for name in getattr(loaded, "__all__", []) if (nodes := definitions(module, name))}
        functions = [entry(name, nodes) for name, nodes in found.items() if isinstance(nodes[0], ast.FunctionDef)]
        parts += [f"## `{module}`\n", loaded.__doc__.splitlines()[0] + "\n", "\n".join(functions) + "\n"]
        for name, (node, *_) in found.items():
            if isinstance(node, ast.ClassDef):
                bases = [ast.unparse(base).split("[")[0] for base in node.bases]
                bases = [base for base in bases if not base.startswith("_")]
                heading = f"### `{name}`" + (f" ({', '.join(bases)})" if bases else "")
                parts += [f"{text}\n" for text in (heading, ast.get_docstring(node), "\n".join(members(node))) if text]
    return "\n".join(parts)
