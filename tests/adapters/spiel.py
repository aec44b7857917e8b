"""Play OpenSpiel games, and follow them with the engine alone."""

import random

from hippo_rules import GAMES, hamsters, hopp


def random_states(spiel_game, seed):
    """List every state of a random game, from the first chance node to the end."""
    numbers, states = random.Random(seed), [spiel_game.new_initial_state()]
    while not (state := states[-1]).is_terminal():
        if state.is_chance_node():
            (chosen,) = numbers.choices(*zip(*state.chance_outcomes(), strict=True))
        else:
            chosen = numbers.choice(state.legal_actions())
        states.append(state.child(chosen))
    return states


def replayed(spiel_game, history):
    state = spiel_game.new_initial_state()
    for action_id in history:
        state.apply_action(action_id)
    return state


def by_the_engine(state):
    """List the engine's state and events at the start and after each action, from the strings."""
    encoding = state.get_game().encoding
    game = GAMES[encoding.game]
    texts = [state.action_to_string(each.player, each.action) for each in state.full_history()]
    faces = [text.removeprefix("deal ") for text in texts if text.startswith("deal ")]
    if game is hopp:
        deal = {"cards": [int(face) for face in faces]}
    else:
        size = encoding.fields["face_up"].shape[0]
        deal = {"ponds": in_runs(in_runs([hamsters.Tile(face) for face in faces], size), size)}
    steps = [(game.new_game(encoding.players, options=encoding.options, **deal), ())]
    for text in texts:
        if not text.startswith("deal "):
            steps.append(game.apply(steps[-1][0], game.parse_action(text)))
    return steps


def experience(state, seat):
    """List all that the engine has shown a seat, or a spectator: each view and each event."""
    game = GAMES[state.get_game().encoding.game]
    return [(game.view(table, seat), events) for table, events in by_the_engine(state)]


def in_runs(items, size):
    return [items[start : start + size] for start in range(0, len(items), size)]
