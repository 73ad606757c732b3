"""Joins a page's JavaScript modules into one, so that they cost the browser one request and not eighty.

It reads only the forms that our modules use, as Biome formats them, and refuses any other. Each module
becomes a generator, which stops once after declaring its functions, so that imports may run in a circle.
"""

import json
import posixpath
import re
from collections.abc import Callable

_IMPORT = re.compile(r'^import (?:\{([\w\s,]+)\} from )?"(\.[^"]+)";$', re.MULTILINE)
_EXPORT = re.compile(
    r"^export (?=(?:async )?function\*? (\w+)|(?:const|class) (\w+|[\[{][\w, ]+[]}]))", re.MULTILINE
)
_UNREAD = re.compile(r"^(import|export)\b.*", re.MULTILINE)

_HEAD = """/** What each module exports, by its path. */
export const modules = {};
const $importers = {};
function $use(path, take) {
  ($importers[path] ??= []).push(take);
  take(modules[path] ?? {});
}
function $offer(path, exported) {
  modules[path] = exported;
  for (const take of $importers[path] ?? []) take(exported);
}
const $bodies = [
"""
_FOOT = """].map((body) => body());
for (const body of $bodies) await body.next();
for (const body of $bodies) await body.next();
"""


def joined(entry: str, read: Callable[[str], str]) -> str:
    """The module at the path `entry` and all that it imports, in the order in which a browser runs them."""
    exports: dict[str, list[str]] = {}
    bodies: list[str] = []

    def add(path: str) -> None:
        source = read(path)
        found = _EXPORT.findall(source)
        exports[path] = [name for pair in found for name in re.findall(r"\w+", "".join(pair))]
        head = ""
        for listed, relative in _IMPORT.findall(source):
            other = posixpath.normpath(posixpath.join(posixpath.dirname(path), relative))
            if other not in exports:
                add(other)
            names = [name.strip() for name in listed.split(",") if name.strip()]
            if missing := [name for name in names if name not in exports[other]]:
                raise ValueError(f"{path} imports {missing[0]}, which {other} does not export")
            if taken := ", ".join(names):
                head += f"let {taken}; $use({json.dumps(other)}, ($) => ({{ {taken} }} = $));\n"
        body = _EXPORT.sub("", _IMPORT.sub("", source))
        if unread := _UNREAD.search(body):
            raise ValueError(f"{path} cannot be joined: {unread[0]}")
        functions = [function for function, _ in found if function]
        early, late = (
            f"$offer({json.dumps(path)}, {{ {', '.join(each)} }});" for each in (functions, exports[path])
        )
        bodies.append(f"async function* () {{\n{head}{early}\nyield;\n{body}{late}\n}},\n")

    add(entry)
    return _HEAD + "".join(bodies) + _FOOT
