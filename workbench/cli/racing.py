"""The command ``bench``."""

from argparse import Namespace
from typing import Any

import workbench
from workbench import Race, Result
from workbench.cli import commands, reports
from workbench.cli.options import add_command
from workbench.cli.progress import status_line
from workbench.solvers import GENERAL_SOLVERS

_MODELS = "textbook", "strong"


def register(group: Any) -> None:
    add = add_command(group, "bench", bench, "race auto against the general solvers").add_argument
    add("files", metavar="FILE", nargs="*", help="instances; default: ten built-in ones")
    add("--time-limit", type=float, default=10, metavar="SECONDS", help="per run; default: 10")
    add("--solvers", nargs="+", choices=GENERAL_SOLVERS, default=GENERAL_SOLVERS, help="the peers")
    add("--threads", type=int, default=2, metavar="N", help="for every solver; default: 2")
    add("--seed", type=int, default=0, metavar="N", help="of the built-in instances; default: 0")
    add("--plot", metavar="FILE", help="draw instances proved against time, as SVG, PNG or PDF")


def bench(options: Namespace) -> None:
    instances = {file: commands.read_instance(file) for file in options.files} or None
    settings = {key: getattr(options, key) for key in ("time_limit", "solvers", "threads", "seed")}
    with status_line() as show:
        race = workbench.bench(instances, progress=show, **settings)
    commands.report(options, lambda: _json(race), lambda: _text(race))
    if options.plot is not None:
        workbench.save_figure(race.plot(), options.plot)


def _json(race: Race) -> dict[str, Any]:
    def run(result: Result) -> dict[str, Any]:
        return {key: value for key, value in result.to_json().items() if key != "accepted"}

    instances = {
        heat.name: {"auto": run(heat.ours)}
        | {model: run(heat.peers[model]) | {"ratio": race.ratio(heat, model)} for model in _MODELS}
        for heat in race.heats
    }
    speed_up = {model: race.speed_up(model) for model in _MODELS}
    return {"time_limit": race.time_limit, "speed_up": speed_up, "instances": instances}


def _text(race: Race) -> str:
    def cell(result: Result) -> str:
        if result.status == "optimal":
            return f"{result.seconds:.2f} s"
        return f"gap {float(100 * (result.upper_bound - result.payoff)):.2g}%"

    rows = [["", "auto", "Best textbook", "Ratio", "Best strong", "Ratio"]]
    for heat in race.heats:
        rows.append([heat.name, cell(heat.ours)])
        for model in _MODELS:
            peer = heat.peers[model]
            rows[-1] += [f"{peer.solver} {cell(peer)}", f"{race.ratio(heat, model):.1f}"]
    textbook, strong = (f"{race.speed_up(model):.1f}" for model in _MODELS)
    return reports.table([*rows, ["Geometric mean", "", "", textbook, "", strong]])
