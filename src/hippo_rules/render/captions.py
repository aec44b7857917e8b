"""The words on a board. Text boards and pictures share them."""

from hippo_rules import hamsters, hopp
from hippo_rules.core.notation import letter
from hippo_rules.render.wording import Wording

SEPARATOR = " \N{MIDDLE DOT} "


def headline(view: hopp.View | hamsters.View, words: Wording) -> str:
    """Say who is to do what, or who has won."""
    if view.outcome:
        return words.say("common.won", winners=[words.name(seat) for seat in view.outcome.winners])
    if view.to_move is None:
        return words.say("common.over")
    name = words.name(view.to_move)
    # Between two events, the turn may not have passed on yet.
    if view.to_move in view.withdrawn:
        return words.say("common.out", seat=name, status=words.say("common.withdrawn"))
    if isinstance(view, hamsters.View) and not in_the_round(view.hamsters[view.to_move]):
        return words.say("common.out", seat=name, status=whereabouts(view, view.to_move, words))
    return words.say(f"{view.game}.phases.{view.phase}", seat=name)


def table_facts(view: hopp.View | hamsters.View, words: Wording) -> list[str]:
    """Tell what concerns the whole table."""
    if isinstance(view, hamsters.View):
        return _round_facts(view, words)
    facts = [words.say("hopp.board.pile", count=view.pile_size)]
    if view.bird is not None:
        facts.insert(0, words.say("hopp.board.bird", slot=letter(view.bird)))
    if view.discarded:
        facts.append(words.say("hopp.board.discarded", values=list(map(str, view.discarded))))
    return facts


def card_caption(view: hopp.View, slot: int, words: Wording) -> str:
    """Tell what lies on a slot."""
    value = view.circle[slot]
    if value is None:
        kind = "gap" if slot == view.gap else "face_down"
    else:
        kind = "face_up" if view.face_up[slot] else "recalled"
    return words.say(f"hopp.card.{kind}", slot=letter(slot), value=value or 0)


def _round_facts(view: hamsters.View, words: Wording) -> list[str]:
    """Tell of the round, its hippos and the moves left."""
    if extra := hamsters.rules.extra_rounds(view.round, view.options):
        facts = [words.say("hamsters.board.tie_break", round=extra)]
    else:
        rounds = len(view.options.hippos_per_round)
        facts = [words.say("hamsters.board.round", round=view.round, rounds=rounds)]
    facts.append(words.say("hamsters.board.hippos", count=view.hippos))
    if view.to_move is not None and in_the_round(view.hamsters[view.to_move]):
        facts.append(words.say("hamsters.board.moves", count=view.moves_left))
    return facts


def pad_caption(view: hamsters.View, pad: hamsters.Pad, words: Wording) -> str:
    """Tell what is known of a pad."""
    tile, flowers = view.tiles[pad.row][pad.column], view.flowers[pad.row][pad.column]
    if tile is None:
        facts = [words.say("hamsters.pad.face_down", pad=str(pad))]
    else:
        kind = "face_up" if view.face_up[pad.row][pad.column] else "peeked"
        facts = [words.say(f"hamsters.pad.{kind}", pad=str(pad), tile=tile_name(tile, words))]
    if flowers:
        facts.append(words.say("hamsters.pad.flowers", count=flowers))
    return ", ".join(facts)


def tile_name(tile: hamsters.Tile, words: Wording) -> str:
    """Name a tile."""
    return words.say(f"hamsters.tiles.{tile}")


def in_the_round(hamster: hamsters.Hamster) -> bool:
    """Tell whether a hamster still has turns to take."""
    return hamster.status in hamsters.rules.IN_THE_ROUND


def whereabouts(view: hamsters.View, seat: int, words: Wording) -> str:
    """Tell where a seat's hamster is, or that its player has withdrawn."""
    if seat in view.withdrawn:
        return words.say("common.withdrawn")
    hamster = view.hamsters[seat]
    return words.say(f"hamsters.status.{hamster.status}", pad=str(hamster.pad))


def player_facts(view: hopp.View | hamsters.View, seat: int, words: Wording) -> list[str]:
    """Tell what a player has. A fact that does not apply is empty, so that all rows line up."""
    if isinstance(view, hopp.View):
        return [
            words.say("hopp.board.score", score=view.scores[seat]),
            words.say("hopp.board.points", points=view.points[seat]),
            words.say("hopp.board.penalties", values=list(map(str, view.penalties[seat]))),
            words.say("common.withdrawn") if seat in view.withdrawn else "",
        ]
    hamster = view.hamsters[seat]
    peeked = list(map(str, hamster.peeked))
    return [
        words.say("hamsters.board.banked", count=hamster.banked),
        words.say("hamsters.board.carried", count=hamster.carried),
        whereabouts(view, seat, words),
        words.say("hamsters.board.peeked", pads=peeked) if peeked else "",
    ]
