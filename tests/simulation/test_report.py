"""A report's figures, and its text, CSV, JSON and chart."""

import csv
import io
import json
import pickle
import sys
from math import comb

import attrs
import pytest

from hippo_rules import InvalidSetup, MissingExtra, from_dict, hamsters, simulate
from hippo_rules.simulation import Share
from tests.simulation.own_bots import FirstAction, Miser

OPTIONS = hamsters.Options(peek_cost=None, deck={"blank": 20, "lotus": 9})


@pytest.fixture(scope="module")
def report():
    return simulate("hamsters", ["greedy", "random"], games=20, seed=2**100, options=OPTIONS)


@pytest.fixture(scope="module")
def all_cut_off():
    return simulate("hopp", ["random"] * 2, games=2, seed=0, max_steps=3)


def with_a_bot_named(name):
    return simulate("hopp", [type(name, (FirstAction,), {}), "random"], games=2, seed=0)


def rows_of(report):
    return list(csv.DictReader(io.StringIO(report.to_csv())))


@pytest.mark.parametrize(
    ("hits", "trials", "low", "high"),
    [(50, 100, 0.4038, 0.5962), (0, 20, 0, 0.1611), (20, 20, 0.8389, 1), (1, 29, 0.0061, 0.1718)],
)
def test_the_interval_is_wilsons(hits, trials, low, high):
    share = Share.of(hits, trials)
    assert (share.low, share.high) == pytest.approx((low, high), abs=5e-5)
    assert 0 <= share.low <= share.value <= share.high <= 1


@pytest.mark.parametrize(("hits", "trials"), [(0, 0), (-1, 5), (6, 5)])
def test_an_impossible_share_is_refused(hits, trials):
    with pytest.raises(InvalidSetup, match=f"no share of {hits} hits in {trials} trials"):
        Share.of(hits, trials)


@pytest.mark.parametrize("truth", [0.05, 0.25, 0.5])
def test_the_interval_holds_the_truth_about_95_times_in_100(truth):
    covered = 0
    for hits in range(401):
        share = Share.of(hits, 400)
        if share.low <= truth <= share.high:
            covered += comb(400, hits) * truth**hits * (1 - truth) ** (400 - hits)
    assert covered == pytest.approx(0.95, abs=0.01)


def test_a_report_is_a_value(report):
    assert {pickle.loads(pickle.dumps(report))} == {report}


def test_text_tells_the_run_and_its_figures(report):
    lines = str(report).splitlines()
    assert lines[:2] == [
        f"hamsters: 20 games, 0 cut off at 10,000 steps, seed {2**100}",
        "house rules: deck={blank: 20, lotus: 9}, peek_cost=None",
    ]
    for standing in (*report.by_bot, *report.by_seat):
        (line,) = [line for line in lines if line.startswith(standing.name)]
        assert line.split() == f"{standing.name} {standing.share} {standing.score}".split()
    assert "hamsters.scoring 1.000" in " ".join(str(report).split())


def test_csv_holds_each_figure_once_and_exactly(report):
    rows = rows_of(report)
    figures = {tuple(row.values())[:4]: row["value"] for row in rows}
    assert len(figures) == len(rows)
    assert int(figures["run", "", "hamsters", "seed"]) == 2**100
    assert figures["option", "", "peek_cost", "value"] == "None"
    assert float(figures["bot", "1", "random", "high"]) == report.by_bot[1].share.high
    assert float(figures["seat", "0", "p1", "score_mean"]) == report.by_seat[0].score.mean
    assert int(figures["length", "", "actions", "most"]) == report.length.most
    assert int(figures["rule", "", "hamsters.move", "count"]) == report.rules["hamsters.move"]
    assert int(figures["event", "", "GameEnded", "count"]) == 20


def test_json_holds_every_attribute_and_enough_to_run_again(report):
    written = json.loads(report.to_json())
    assert set(written) == {*attrs.fields_dict(type(report)), "finished", "never_chosen"}
    assert written["by_bot"][0]["share"]["low"] == report.by_bot[0].share.low
    assert written["rules"] == report.rules
    assert written["seed"] == str(2**100)
    again = {"games": written["games"], "seed": int(written["seed"])}
    options = from_dict(written["options"])
    assert simulate(written["game"], written["bots"], options=options, **again) == report


@pytest.mark.parametrize(("peek_cost", "unused"), [(1, ["Peek (turn)"]), (None, [])])
def test_every_export_names_what_was_legal_and_never_chosen(peek_cost, unused):
    options = hamsters.Options(peek_cost=peek_cost)
    report = simulate("hamsters", [Miser, Miser], games=20, seed=0, options=options)
    assert report.actions["Peek (lookout)"] > 0, "a free peek does not pass for a paid one"
    assert list(report.never_chosen) == unused
    told = [line for line in str(report).splitlines() if "never chosen" in line]
    assert told == [f"legal, but never chosen by Miser: {kind}" for kind in unused]
    assert f"Leave (turn) {report.actions['Leave (turn)'] / 20:.3f}" in " ".join(
        str(report).split()
    )
    written = json.loads(report.to_json())
    assert (written["actions"], written["never_chosen"]) == (report.actions, unused)
    rows = [row for row in rows_of(report) if row["section"] == "action"]
    counts = {row["name"]: int(row["value"]) for row in rows if row["measure"] == "count"}
    assert counts == report.actions
    warned = [(row["index"], row["name"]) for row in rows if row["measure"] == "never_chosen"]
    assert warned == [(bot, kind) for bot in "01" for kind in unused]


def test_columns_line_up_beside_wide_letters():
    wide, narrow = (str(with_a_bot_named(name)) for name in ("河馬", "four"))
    assert wide.replace("河馬", "four") == narrow


def test_with_every_game_cut_off_no_export_shows_a_result(all_cut_off):
    assert str(all_cut_off).splitlines()[-1] == "No game finished, so there are no results."
    assert not {"bot", "seat", "length"} & {row["section"] for row in rows_of(all_cut_off)}
    assert json.loads(all_cut_off.to_json())["by_bot"] == []


@pytest.mark.parametrize("name", ["=1+1", "+1", "-1", "@A1", " =1"])
def test_a_name_is_no_formula_in_csv(name):
    assert f"'{name}" in {row["name"] for row in rows_of(with_a_bot_named(name))}


def test_a_name_cannot_drive_a_terminal_or_break_a_row():
    report = with_a_bot_named('\x1b[2J,"\n')
    assert "\x1b" not in str(report) + report.to_csv() + report.to_json()
    assert '\\x1b[2J,"\\n' in {row["name"] for row in rows_of(report)}


def test_without_matplotlib_the_error_names_the_extra(report, monkeypatch):
    monkeypatch.delitem(sys.modules, "hippo_rules.simulation.charts", raising=False)
    monkeypatch.delattr("hippo_rules.simulation.charts", raising=False)
    monkeypatch.setitem(sys.modules, "matplotlib.axes", None)
    with pytest.raises(MissingExtra, match=r"\[plot\]"):
        report.plot()


class TestChart:
    @pytest.fixture(autouse=True)
    def matplotlib(self):
        pytest.importorskip("matplotlib")

    def test_bars_and_whiskers_show_the_shares(self, report):
        for axes, standings in zip(
            report.plot().axes, (report.by_bot, report.by_seat), strict=True
        ):
            assert [bar.get_width() for bar in axes.patches] == [s.share.value for s in standings]
            whiskers = [x for line in axes.collections[0].get_segments() for x, _ in line]
            ends = [end for each in standings for end in (each.share.low, each.share.high)]
            assert whiskers == pytest.approx(ends)
            assert [text.get_text() for text in axes.get_yticklabels()] == [
                s.name for s in standings
            ]

    @pytest.mark.parametrize(("suffix", "start"), [("png", b"\x89PNG"), ("SVG", b"<?xml")])
    def test_it_is_saved_by_suffix_whatever_a_bot_is_called(self, tmp_path, suffix, start):
        with_a_bot_named(r"$\oops$ <b>" * 20).plot(tmp_path / f"chart.{suffix}")
        assert (tmp_path / f"chart.{suffix}").read_bytes().startswith(start)

    def test_it_shows_in_a_notebook_that_has_not_used_pyplot(self, report):
        assert report.plot()._repr_png_().startswith(b"\x89PNG")

    def test_an_unknown_suffix_or_an_empty_report_writes_nothing(
        self, report, all_cut_off, tmp_path
    ):
        with pytest.raises(InvalidSetup, match=r"^path: expected a file name ending in \.svg"):
            report.plot(tmp_path / "chart.txt")
        with pytest.raises(InvalidSetup, match="every game was cut off"):
            all_cut_off.plot(tmp_path / "chart.svg")
        assert not list(tmp_path.iterdir())


def test_a_random_bot_does_not_hide_what_another_never_chose():
    report = simulate("hamsters", ["greedy", "random"], games=30, seed=0)
    assert report.never_chosen_by_bot == (("Peek (turn)",), ())
    assert report.never_chosen == ("Peek (turn)",)
    assert "legal, but never chosen by greedy: Peek (turn)\n\n" in str(report)
    assert "action,0,Peek (turn),never_chosen,1" in report.to_csv()
