"""Results that are worked out once."""

from collections.abc import Callable, Hashable, Iterable
from functools import cache, lru_cache
from typing import Any, ParamSpec, TypeVar, cast

P = ParamSpec("P")
T = TypeVar("T")


def memoised(function: Callable[P, T]) -> Callable[P, T]:
    """Cache every result for good. Unlike `functools.cache`, it keeps the signature's types."""
    return cast(Callable[P, T], cache(function))


@lru_cache(maxsize=2048)
def pairs(kind: Callable[[Any, Any], T], first: Hashable, seconds: Iterable[Any]) -> tuple[T, ...]:
    """Give `kind(first, second)` once for each different one of `seconds`, in their order."""
    return tuple([pair(kind, first, second) for second in dict.fromkeys(seconds)])


@lru_cache(maxsize=1024)
def pair(kind: Callable[[Any, Any], T], first: Hashable, second: Hashable) -> T:
    """Give `kind(first, second)`."""
    return kind(first, second)
