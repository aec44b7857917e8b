"""Damage done to saved text and to plain data."""

import copy

from hypothesis import strategies as st

_SPLINTERS = st.sampled_from([*'\n:#"\\/,=[]{}-0\0\x1b', "none", "9" * 5000, "ponds: ", "deck: "])
_JUNK = st.sampled_from(
    [
        None,
        True,
        -1,
        0,
        1,
        3,
        99,
        1.5,
        10**30,
        "",
        "3",
        "hippo",
        "hopp.State",
        [],
        [[]],
        {},
        {"": 1},
    ]
)


@st.composite
def mutated_text(draw, text):
    start = draw(st.integers(0, len(text)))
    end = start + draw(st.integers(0, 12))
    damaged = text[:start] + draw(_SPLINTERS | st.text(max_size=3)) + text[end:]
    raw = damaged.encode(draw(st.sampled_from(["utf-8", "utf-16"])))
    return draw(st.sampled_from([damaged, raw, raw[:start], raw[:start] + b"\x9d" + raw[start:]]))


def _places(data):
    for key in data if isinstance(data, dict) else range(len(data)):
        yield data, key
        if isinstance(data[key], dict | list):
            yield from _places(data[key])


@st.composite
def mutated_data(draw, data):
    data = copy.deepcopy(data)
    places = list(_places(data))
    (parent, key), (source, other) = (places[draw(st.integers(0, len(places) - 1))] for _ in "ab")
    match draw(st.sampled_from(["junk", "move", "drop"])):
        case "junk":
            parent[key] = copy.deepcopy(draw(_JUNK))
        case "move":
            parent[key] = copy.deepcopy(source[other])
        case "drop":
            del parent[key]
    return data
