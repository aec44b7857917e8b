"""Win shares as a chart. No window opens, and pyplot's global state is left alone."""

import io
import os
from collections.abc import Sequence
from pathlib import Path

from hippo_rules.core.errors import InvalidSetup, mismatch, needs_extra
from hippo_rules.render.typesetting import harmless, shortened_apart
from hippo_rules.simulation.stats import Standing
from hippo_rules.storage.files import write_atomically

with needs_extra("plot"):
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure
    from matplotlib.ticker import PercentFormatter

_FORMATS = (".svg", ".png", ".pdf")
_LONGEST_LABEL = 32


class _Chart(Figure):
    """A figure that a notebook can show. A plain one needs pyplot to have been used before."""

    def _repr_png_(self) -> bytes:
        return _picture(self, "png", dpi=100)


def win_shares(title: str, bots: Sequence[Standing], seats: Sequence[Standing]) -> Figure:
    """Draw a bar for each bot and each seat."""
    figure = _Chart(figsize=(9, 1.6 + 0.45 * len(bots)), layout="constrained")
    figure.suptitle(title)
    by_bot, by_seat = figure.subplots(1, 2, gridspec_kw={"wspace": 0.08})
    _bars(by_bot, "By bot", bots, "#5b9bd5")
    _bars(by_seat, "By seat", seats, "#e8a04c")
    return figure


def format_of(path: str | os.PathLike[str]) -> str:
    """Give the format that a path's suffix names, or raise `InvalidSetup`."""
    suffix = Path(path).suffix.lower() if isinstance(path, str | os.PathLike) else None
    if suffix not in _FORMATS:
        raise InvalidSetup(mismatch("path", "a file name ending in " + ", ".join(_FORMATS), path))
    return suffix[1:]


def save(figure: Figure, path: str | os.PathLike[str]) -> None:
    """Write a chart in the format of the path's suffix."""
    write_atomically(path, _picture(figure, format_of(path), dpi=150))


def _picture(figure: Figure, file_format: str, dpi: int) -> bytes:
    picture = io.BytesIO()
    figure.savefig(picture, format=file_format, dpi=dpi)
    return picture.getvalue()


def _bars(axes: Axes, title: str, standings: Sequence[Standing], colour: str) -> None:
    rows, shares = range(len(standings)), [standing.share for standing in standings]
    reach = [[s.value - s.low for s in shares], [s.high - s.value for s in shares]]
    bars = axes.barh(rows, [s.value for s in shares], 0.6, xerr=reach, color=colour, capsize=4)
    axes.bar_label(bars, [f"{share.value:.1%}" for share in shares], padding=5)
    axes.axvline(1 / len(standings), color="grey", linestyle=":", zorder=0)
    names = tuple(harmless(standing.name) for standing in standings)
    # Between two dollar signs, matplotlib would read a name as a formula.
    axes.set_yticks(rows, shortened_apart(names, _LONGEST_LABEL), parse_math=False)
    axes.invert_yaxis()
    axes.set_xlim(0, min(1.0, 1.3 * max(share.high for share in shares)))
    axes.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    axes.set(title=title, xlabel="wins, with 95% interval (dotted: an even share)")
    axes.spines[["top", "right"]].set_visible(False)
