"""Put house rules, and what is wrong with them, into the words of the form."""

from collections.abc import Iterator
from typing import Any

from scenes import Stage

import hippo_rules
from hippo_rules import hamsters


def changes(stage: Stage) -> Iterator[str]:
    """Word each option that is not the standard one."""
    info = stage.match.game.INFO
    chosen, standard = _flat(stage.match.options), _flat(info.options())
    for name in standard | chosen:
        value = chosen.get(name, 0)  # A deck need not list a tile that it lacks.
        if name not in ("format", "first_seat") and value != standard.get(name, 0):
            key = f"none.{name}" if value is None else f"choice.{value}"
            told = stage.words.get(key) if type(value) is not int else None
            caption = stage.words[f"option.{info.name}.{name}"]
            yield stage.say("house-rule", rule=caption, value=told or str(value).strip("[]"))


def mistake(words: dict[str, str], game: str, players: int, options: dict, field: str) -> str:
    """Say what the option `field` needs."""
    text = words.get(f"invalid.{game}.{field}", words["invalid"])
    if (game, field) != ("hamsters", "deck"):
        return text
    ample = hamsters.Options(pond_size=options.get("pond_size"), deck={"blank": 1000})
    size = hamsters.view(hamsters.new_game(players, options=ample), None).pond_size
    given = {"deck": hamsters.Options().deck, "hippos_per_round": ample.hippos_per_round} | options
    needed = size * size - min(given["hippos_per_round"], default=0)
    return text.format(size=size, needed=needed, tiles=sum(given["deck"].values()))


def _flat(options: Any) -> dict[str, Any]:
    """Name the options as the form does, which has an input for each tile of a deck."""
    named = hippo_rules.to_dict(options)
    if isinstance(named["deck"], dict):
        named |= {f"deck.{tile}": count for tile, count in named.pop("deck").items()}
    return named
