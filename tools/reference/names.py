"""The public Python names, from their signatures and docstrings."""

import inspect
from collections.abc import Iterator

import hexfront
from hexfront import classic
from hexfront.api.bots import Seat
from hexfront.engine.display import Option, Outcome, Preview
from tools.reference.markdown import doc, field_docs, table


def called(name: str, thing: object) -> str:
    """As the docs write it, without annotations."""
    if not inspect.isfunction(thing):
        return name
    parameters = inspect.signature(thing).parameters.values()
    bare = [each.replace(annotation=each.empty) for each in parameters if each.name != "self"]
    return f"{name}{inspect.Signature(bare)}"


def _entries(members: dict[str, object], prefix: str = "") -> Iterator[str]:
    for name, member in members.items():
        if not name.startswith("_"):
            yield f"**`{prefix}{called(name, member)}`**: {doc(member)}"


def _special_rule() -> Iterator[str]:
    yield "## A special rule"
    yield "These are in `hexfront.classic`. [Add a special rule](../own-game/new-game.md) shows them at work."
    for kind in (classic.SpecialRule, classic.Change, classic.Board, classic.Unit, classic.Attack):
        methods = {name: member for name, member in vars(kind).items() if inspect.isfunction(member)}
        said = dict.fromkeys(kind.__annotations__, "") | field_docs(kind)
        said |= {called(name, each): each.__doc__ or "" for name, each in methods.items() if name[0] != "_"}
        yield f"### `{kind.__name__}`"
        yield doc(kind)
        yield "\n".join(f"- `{name}`{about and ': '}{about}" for name, about in said.items())


def page() -> Iterator[str]:
    yield "# Python names"
    yield "The package's functions, a game, a bot's seat, what a preview holds, and a special rule."
    yield "## The package"
    yield from _entries({name: getattr(hexfront, name) for name in hexfront.__all__})
    yield "## A game"
    yield from _entries(vars(hexfront.Game), "game.")
    yield "## A seat"
    yield doc(Seat)
    yield from _entries(vars(Seat), "seat.")
    yield "## A preview"
    yield (
        "`seat.preview(action)` gives an option as a dict, and so is each of the `options` in a view. A field"
        " that does not apply is left out, so read it with `get`. Words may change in any release, so do not"
        " parse `label`, `note`, `text` or `warning`."
    )
    for struct in (Option, Preview, Outcome):
        said = field_docs(struct)
        yield f"### {struct.__name__}"
        yield doc(struct)
        yield table(("Field", "Meaning"), [(f"`{name}`", said[name]) for name in struct.__struct_fields__])
    yield from _special_rule()
