"""All that a script or a bookmark may rely on, as sets of lines, so that what has gone is a difference of sets."""

import inspect
import re
from importlib import import_module

from django.core.management import get_commands, load_command_class
from django.urls import URLResolver, get_resolver

from scripts import translations

OFFERED = [
    "rules.dice",
    "rules.errors",
    "rules.games",
    "rules.text",
    "rules.fight.hooks",
    "rules.fight.mechanic",
    "rules.fight.states",
]
"""As `docs/architecture.md` lists them. Release 1.0 offered every module."""


def api(schema):
    """Routes, methods, parameters, fields and their choices. The names of components are free to change."""

    def fields(node, at, within=()):
        if not isinstance(node, dict):
            return
        if (name := node.get("$ref")) and name not in within:
            yield from fields(schema["components"]["schemas"][name.rpartition("/")[2]], at, (*within, name))
        for choice in [*node.get("enum", ()), *([node["const"]] if "const" in node else ())]:
            yield f"{at}={choice}"
        for key, child in node.get("properties", {}).items():
            yield f"{at}.{key}"
            yield from fields(child, f"{at}.{key}", within)
        for child in (node.get("items"), node.get("additionalProperties")):
            yield from fields(child, f"{at}[]", within)
        for child in (*node.get("oneOf", ()), *node.get("anyOf", ()), *node.get("allOf", ())):
            yield from fields(child, at, within)

    lines = set()
    for path, operations in schema["paths"].items():
        for method, operation in operations.items():
            route = f"{method.upper()} {re.sub(r'{.*?}', '*', path)}"
            lines.add(route)
            lines.update(f"{route} ?{p['name']}" for p in operation.get("parameters", ()) if p["in"] == "query")
            for part, body in {"request": operation.get("requestBody", {}), **operation["responses"]}.items():
                for content in body.get("content", {}).values():
                    lines.update(fields(content.get("schema"), f"{route} {part}"))
    return lines


def routes(patterns=None, prefix="/"):
    for entry in get_resolver().url_patterns if patterns is None else patterns:
        path = prefix + re.sub(r"<.*?>", "*", str(entry.pattern))
        yield from routes(entry.url_patterns, path) if isinstance(entry, URLResolver) else [path]


def commands():
    for name, app in get_commands().items():
        if app in ("roundkeeper", "django.contrib.auth"):
            yield f"roundkeeper {name}"
            for action in load_command_class(app, name).create_parser("roundkeeper", name)._actions:
                yield from (f"roundkeeper {name} {flag}" for flag in action.option_strings or [action.dest.upper()])


def pages_and_commands():
    return {*routes(), *commands()}


def arguments(function):
    """Each by name, with whether it must be given."""
    try:
        found = inspect.signature(function).parameters.values()
    except ValueError:  # An exception with no `__init__` of its own.
        return {}
    return {p.name: p.default is p.empty and p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD) for p in found}


def python_names():
    """The public functions, classes and methods of the offered modules, with their arguments."""
    names = {}
    for module in map(import_module, OFFERED):
        for name, thing in vars(module).items():
            if name[0] != "_" and callable(thing) and getattr(thing, "__module__", "") == module.__name__:
                names[f"{module.__name__}:{name}"] = arguments(thing)
                methods = inspect.getmembers(thing, inspect.isfunction) if inspect.isclass(thing) else ()
                names |= {
                    f"{module.__name__}:{name}.{key}": arguments(f)
                    for key, f in methods
                    if key[0] != "_" and key in vars(thing)
                }
    return names


def messages():
    """The text and the context of each phrase that a log can hold."""
    return sorted({(p.text, p.context or "") for p in translations.phrases() if p.is_stored}, key=str)
