"""Usage: rust_api.py OLD NEW, two folders of rustdoc's JSON.

Lists what a program may rely on in each, and fails unless NEW has all that OLD has. Items go by
the paths that reach them, so a move behind a `pub use` is no change, even to another crate.
"""

import json
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

Json = dict[str, Any]
# An item's kind, and the path of its definition.
Key = tuple[str, str]
UNSTABLE_TRAITS = ("::Freeze", "::UnsafeUnpin")


class Crate:
    def __init__(self, file: Path) -> None:
        document = json.loads(file.read_text())
        self.items: dict[int, Json] = {int(n): item for n, item in document["index"].items()}
        self.keys: dict[int, Key] = {
            int(n): (entry["kind"], "::".join(entry["path"]))
            for n, entry in document["paths"].items()
        }

    def members(self, ids: list[int | None]) -> list[Json]:
        """Rustdoc leaves out what is private or hidden."""
        return [self.items[n] for n in ids if n in self.items]


def split(item: Json) -> tuple[str, Any]:
    [(kind, inner)] = item["inner"].items()
    return kind, inner


class Api:
    def __init__(self, folder: Path, release: "Api | None" = None) -> None:
        self.crates = {file.stem: Crate(file) for file in sorted(folder.glob("*.json"))}
        self.definitions = {
            key: (crate, crate.items[n])
            for name, crate in self.crates.items()
            for n, key in crate.keys.items()
            if n in crate.items and key[1].split("::")[0] == name
        }
        self.paths: dict[str, Key] = {
            path: key for name in self.crates for path, key in self.walk(name, ("module", name))
        }
        # Of the paths to an item, its name is the first that the release had.
        known = (release or self).paths
        ranked = sorted(self.paths, key=lambda path: (path not in known, path), reverse=True)
        self.names = {self.paths[path]: path for path in ranked}

    def walk(self, path: str, key: Key) -> Iterator[tuple[str, Key]]:
        yield path, key
        if key[0] == "module" and key in self.definitions:
            yield from self.contents(path, *self.definitions[key])

    def contents(self, path: str, crate: Crate, module: Json) -> Iterator[tuple[str, Key]]:
        for item in crate.members(split(module)[1].get("items", [])):
            kind, inner = split(item)
            if kind != "use":
                yield from self.walk(f"{path}::{item['name']}", crate.keys[item["id"]])
            elif not inner["is_glob"]:
                yield from self.walk(f"{path}::{inner['name']}", crate.keys[inner["id"]])
            elif inner["id"] in crate.items:
                yield from self.contents(path, crate, crate.items[inner["id"]])
            else:
                yield from self.contents(path, *self.definitions[crate.keys[inner["id"]]])

    def spell(self, crate: Crate, node: Any, own: str = "Self") -> str:
        """A type, bound or signature as text, with `own` for `Self` and `?` before a hidden name."""
        if isinstance(node, list):
            return f"[{', '.join(self.spell(crate, part, own) for part in node)}]"
        if not isinstance(node, dict):
            return str(node)
        if node == {"generic": "Self"}:
            return own
        if node.get("name", "").startswith("impl "):
            # An argument's `impl Trait` is also listed as a parameter, named by its source text.
            return "impl"
        if "path" in node:
            key = crate.keys.get(node["id"], ("", node["path"]))
            is_ours = key[1].split("::")[0] in self.crates
            name = self.names.get(key, f"?{key[1].split('::')[-1]}" if is_ours else key[1])
            return name + self.spell(crate, node["args"] or {}, own)
        parts = {name: self.spell(crate, part, own) for name, part in node.items() if part}
        if len(node) == 1 and node.keys() <= {"resolved_path", "primitive", "type", "generic"}:
            return "".join(parts.values())
        text = ", ".join(f"{name}: {part}" for name, part in parts.items() if part)
        return text and f"({text})"

    def describe(self, crate: Crate, path: str, item: Json, own: str = "Self") -> Iterator[str]:
        kind, inner = split(item)
        if kind == "struct_field":
            inner = {"type": inner}
        if kind == "function":
            header, signature = inner["header"], inner["sig"]
            # Callers do not see the arguments' names, only whether the first is `self`.
            inputs = [{"self": t} if name == "self" else t for name, t in signature["inputs"]]
            inner = {**inner, **header, "inputs": inputs, "output": signature["output"]}
            if header["is_const"]:
                yield f"{path} is const"
        shown = ("generics", "bounds", "is_unsafe", "is_async", "inputs", "output", "type")
        parts = {name: inner[name] for name in shown if name in inner}
        yield f"{path}: {kind} {self.spell(crate, parts, own)}"

        if kind == "trait":
            members = crate.members(inner["items"])
            given = ("has_body", "value")
            needed = sorted(m["name"] for m in members if not any(map(split(m)[1].get, given)))
            yield f"{path} requires only {needed}"
            if inner["is_dyn_compatible"]:
                yield f"{path} is dyn compatible"
        elif kind in ("struct", "enum", "variant"):
            form, ids, is_partial = layout(inner)
            members = crate.members(ids)
            if not is_partial and "non_exhaustive" not in item["attrs"]:
                yield f"{path} is {form} with only {sorted(m['name'] for m in members)}"
        else:
            return
        for member in members:
            yield from self.describe(crate, f"{path}::{member['name']}", member, own)

    def implementation(self, crate: Crate, inner: Json) -> Iterator[str]:
        own, trait = (self.spell(crate, inner[name] or {}) for name in ("for", "trait"))
        is_implied = inner["blanket_impl"] or trait.endswith(UNSTABLE_TRAITS)
        if is_implied or inner["is_negative"] or "?" in own + trait:
            return
        # `impl<'a> Type<'a>` and `impl Type<'_>` are the same to a caller.
        own, generics = re.sub(r"'(?!static\b)\w+", "'_", own), inner["generics"]
        types = [param for param in generics["params"] if "lifetime" not in param["kind"]]
        head = f"impl{self.spell(crate, {**generics, 'params': types})} {trait and f'{trait} for '}{own}"
        if trait:
            yield head
        for member in crate.members(inner["items"]):
            if not trait or split(member)[0] == "assoc_type":
                yield from self.describe(crate, f"{head}::{member['name']}", member, own)

    def facts(self) -> Iterator[str]:
        for path, key in self.paths.items():
            yield f"{path} is {'a module' if key[0] == 'module' else self.names[key]}"
        for key, name in self.names.items():
            if key in self.definitions and key[0] != "module":
                crate, item = self.definitions[key]
                yield from self.describe(crate, name, item, "Self" if key[0] == "trait" else name)
        for crate in self.crates.values():
            for kind, inner in map(split, crate.items.values()):
                if kind == "impl":
                    yield from self.implementation(crate, inner)


def layout(inner: Json) -> tuple[str, list[int | None], bool]:
    """The form of a struct, enum or variant, its members, and whether it has more that are private."""
    if "variants" in inner:
        return "an enum", inner["variants"], inner["has_stripped_variants"]
    if isinstance(inner["kind"], str):
        return "a unit", [], False
    [(form, body)] = inner["kind"].items()
    if form == "tuple":
        return "a tuple", body, None in body
    return "a struct", body["fields"], body["has_stripped_fields"]


if __name__ == "__main__":
    release = Api(Path(sys.argv[1]))
    promised = set(release.facts())
    lost = sorted(promised - set(Api(Path(sys.argv[2]), release).facts()))
    for fact in lost:
        print(f"no longer so: {fact}")
    print(f"Rust: {len(promised) - len(lost)} of the release's {len(promised)} facts hold")
    sys.exit(bool(lost) or not promised)
