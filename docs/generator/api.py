"""A Griffe extension for the pages in docs/api/, which mkdocs.yml loads.

Griffe reads source code, in which an attrs class or a named tuple has no constructor. This adds it
from the running class. It also keeps the pages complete: `::: package` lists exactly those public
names that no page has placed with a line `::: package.name`.
"""

import ast
import enum
import inspect
import re
import typing
from pathlib import Path
from typing import Any

import attrs
import griffe

_PAGES = Path(__file__).resolve().parents[1] / "api"
_BLOCK = re.compile(r"^::: (\S+)\n((?: .*\n)*)", re.MULTILINE)
_FRAMEWORKS = ("pettingzoo.", "pyspiel.")
_LONGEST_DEFAULT = 40


class ApiPages(griffe.Extension):
    """Complete the classes, and leave each name to one place."""

    def on_package(self, *, pkg: griffe.Module, **kwargs: Any) -> None:
        text = "".join(page.read_text(encoding="utf-8") for page in _PAGES.glob("*.md"))
        blocks = [(pkg.modules_collection[path], options) for path, options in _BLOCK.findall(text)]
        placed = {named.canonical_path for named, _ in blocks}
        for module, options in blocks:
            if not module.is_module:
                continue
            if "show_root_heading: false" in options:
                module.docstring = None  # The page has an introduction of its own.
            for member in (module[name] for name in module.exports):
                member.public = member.canonical_path not in placed
                if member.is_class:
                    _complete(pkg.modules_collection[member.canonical_path])
                elif member.is_attribute and member.annotation:
                    member.value = None  # A constant's type says more than the code that builds it.


def _complete(documented: griffe.Class) -> None:
    for base in documented.bases:
        if base.canonical_path.startswith(_FRAMEWORKS):
            # The framework documents these methods, and importing the class would need its extra.
            for member in documented.members.values():
                is_on_class = member.is_function or "class-attribute" in member.labels
                if is_on_class and not member.docstring and not member.is_special:
                    member.docstring = griffe.Docstring(f"As in `{base.canonical_path}`.")
            return
    running = griffe.dynamic_import(documented.path)
    if isinstance(running, enum.EnumType):
        for name, member in running.__members__.items():
            documented[name].annotation = repr(member.value)
    elif hasattr(running, "_fields") or (attrs.has(running) and _is_built_from_fields(running)):
        _add_constructor(documented, running)


def _is_built_from_fields(running: type) -> bool:
    return not any(field.init and field.name.startswith("_") for field in attrs.fields(running))


def _add_constructor(documented: griffe.Class, running: type) -> None:
    # These hints lack `Annotated` and the internal aliases, so a slot is plainly an int.
    hints = typing.get_type_hints(running)
    for name, member in vars(running).items():
        if isinstance(member, property):
            documented[name].annotation = _expression(typing.get_type_hints(member.fget)["return"])
    parameters = [griffe.Parameter("self", kind=griffe.ParameterKind.positional_or_keyword)]
    for name, parameter in inspect.signature(running).parameters.items():
        documented[name].annotation = annotation = _expression(hints[name])
        kind = griffe.ParameterKind[parameter.kind.name.lower()]
        default = None if parameter.default is parameter.empty else _brief(parameter.default)
        parameters.append(griffe.Parameter(name, annotation=annotation, kind=kind, default=default))
    constructor = griffe.Function("__init__", parameters=griffe.Parameters(*parameters))
    documented.set_member("__init__", constructor)


def _expression(hint: object) -> griffe.Expr:
    written = inspect.formatannotation(hint) if isinstance(hint, type) else repr(hint)
    tree = ast.parse(written.replace("~", ""), mode="eval")  # A type variable prints as `~S`.
    # Only a name that its scope can resolve becomes a link.
    scope = griffe.Module("hints")
    scope.set_member("hippo_rules", griffe.Alias("hippo_rules", "hippo_rules"))
    return griffe.get_expression(tree.body, scope)


def _brief(default: object) -> str:
    if default is attrs.NOTHING or len(repr(default)) > _LONGEST_DEFAULT:
        return "..."
    is_member = isinstance(default, enum.Enum)
    return f"{type(default).__name__}.{default.name}" if is_member else repr(default)
