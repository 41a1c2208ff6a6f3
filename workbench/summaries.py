"""Results as rows of text, for the terminal and the notebook alike."""

from fractions import Fraction

from instances.game import Outcome
from instances.rationals import fraction_text
from workbench.comparing import Comparison, Row
from workbench.result import Result, Status

_WHY = {
    "time limit": "stopped at the time limit",
    "interrupt": "stopped by Ctrl-C",
    "precision": "the weights are too long for this solver to prove more; auto can",
}
_TITLES = {
    "algorithm1": "Algorithm 1",
    "algorithm2": "Algorithm 2",
    "algorithm2-as-printed": "Algorithm 2 as printed",
    "target": "Publishing h",
    "constant": "Best constant",
}


def share(value: Fraction) -> str:
    return f"{float(value):7.2%}  {fraction_text(value)}"


def result_rows(result: Result) -> list[tuple[str, str]]:
    outcome, solver = result.outcome, result.solver
    solver += f" ({result.model} model)" if result.model else ""
    if result.status == Status.OPTIMAL:
        rows = [("OPT", share(result.payoff))]
        status = f"optimal, proved by {solver} in {result.seconds:.2f} s"
    else:
        rows = [
            ("Best found", share(result.payoff)),
            ("OPT is at most", share(result.upper_bound)),
        ]
        status = f"feasible, by {solver} in {result.seconds:.2f} s: {_WHY[str(result.stopped_by)]}"
    if result.target_payoff is not None:
        rows.append(("Publishing h", share(result.target_payoff)))
    rows += [
        ("Best constant", share(result.constant_payoff)),
        classifier_row(outcome),
        ("Status", status),
    ]
    return rows


def classifier_row(outcome: Outcome) -> tuple[str, str]:
    accepted = f"{outcome.classifier.sum():,} of {len(outcome.instance):,} points"
    return "Classifier", f"accepts {accepted}, which lets in {outcome.let_in.sum():,}"


def comparison_rows(found: Comparison) -> list[list[str]]:
    def line(title: str, row: Row) -> list[str]:
        gap, payoff = found.gap(row), row.payoff
        exactly = "" if payoff is None else fraction_text(payoff)
        return [
            title,
            "" if payoff is None else f"{float(payoff):.2%}",
            "" if gap is None else "0" if not gap else f"{float(100 * gap):.3g}%",
            "" if row.pieces is None else f"{row.pieces:,}",
            f"{row.seconds:.2f} s",
            "  ".join(
                filter(
                    None,
                    [exactly, row.note and f"({row.note})"],
                )
            ),
        ]

    optimum, heads = found.optimum, ["Payoff", "Gap", "Pieces", "Time", "Exactly"]
    doubt = f"out of time; OPT is at most {float(optimum.upper_bound):.2%}" * (found.opt is None)
    best = Row(optimum.payoff, None, optimum.seconds, doubt)
    lines = [["", *heads], line("Best found" if doubt else "OPT", best)]
    lines += [line(_TITLES[name], row) for name, row in found.algorithms.items()]
    if found.nets:
        lines += [[""] * 6, ["Algorithm 2 on a net", *[""] * 5]]
        lines += [line(f"  epsilon {epsilon:.4g}", row) for epsilon, row in found.nets]
    return lines
