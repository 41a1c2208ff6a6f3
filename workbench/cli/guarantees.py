"""The command ``learn``, and the experiments ``guarantee``, ``rademacher`` and ``bound``."""

import os
from argparse import Namespace
from fractions import Fraction
from typing import Any

import workbench
from instances.errors import InputError, unknown
from instances.instance import Instance
from workbench.cli import commands
from workbench.cli.patience import working_on
from workbench.cli.reports import aligned, share
from workbench.learning.complexity import SEARCHED, measured_complexity
from workbench.learning.curves import count_exact_pieces
from workbench.learning.estimates import Estimate
from workbench.learning.targets import CLASSES

_TARGETS_SHOWN = 12


def learn(options: Namespace) -> None:
    _check_one_stream(options.file, options.path)
    instance = commands.read_instance(options.file)
    sample = None if options.path is None else workbench.load_sample(options.path, instance)
    settings = {"seed": options.seed, "sample": sample, "time_limit": options.time_limit}
    with working_on(options.file):
        run = workbench.learn(instance, options.algorithm, options.samples, **settings)
    data = run.to_json()
    rows = [(run.algorithm, share(run.payoff))]
    if run.opt is None or run.gap is None:
        low, high = (share(Fraction(bound)) for bound in data["opt_bounds"])
        rows += [("OPT is at least", low), ("OPT is at most", high)]
    else:
        rows += [("OPT", share(run.opt)), ("Gap", share(run.gap))]
    source = "as given" if run.seed is None else f"seed {run.seed}"
    rows += [
        ("On the sample", share(run.sample_payoff)),
        ("Sample", f"{len(run.sample):,} points, {len(set(run.sample)):,} distinct, {source}"),
    ]
    commands.write_solution(options, data, aligned(rows))


def _check_one_stream(*files: str | None) -> None:
    if files.count("-") > 1:
        raise InputError("only one file can come from standard input")


def instance_and_class(
    options: Namespace, names: tuple[str, ...] = CLASSES
) -> tuple[Instance, Any]:
    _check_one_stream(options.file, options.labels)
    is_given = options.file is not None
    instance = commands.read_instance(options.file) if is_given else workbench.four_points()
    targets = options.labels or ("own" if is_given else "singletons")
    if targets in names:
        return instance, targets
    if targets.isalpha() and not os.path.exists(targets):
        raise unknown("class", targets, names)
    return instance, workbench.load_targets(targets, instance)


def _sampling(options: Namespace) -> dict[str, Any]:
    return {key: getattr(options, key) for key in ("trials", "seed", "time_limit")}


def _rate(rate: Estimate) -> str:
    if isinstance(rate.value, Fraction):
        return share(rate.value)
    return f"{rate.value:7.2%}  from {rate.low:.2%} to {rate.high:.2%}"


def guarantee(options: Namespace) -> None:
    instance, targets = instance_and_class(options)
    algorithm = options.algorithm or ("exact" if options.file else "naive")
    settings = {key: getattr(options, key) for key in ("epsilon", "samples", "exact")}
    with working_on(options.file) as show:
        rates = workbench.success_rates(
            instance, algorithm, targets, progress=show, **settings, **_sampling(options)
        )
    method = (
        f"{rates.trials:,} draws, with 95% intervals" if rates.trials else "every draw, exactly"
    )
    rows = [
        ("Success", f"{algorithm} earns over OPT - {rates.epsilon}, with m = {rates.samples:,}"),
        ("Measured on", method),
        *((f"Target {at}", _rate(rate)) for at, rate in enumerate(rates.each[:_TARGETS_SHOWN])),
    ]
    if len(rates.each) > _TARGETS_SHOWN:
        rows.append(("", f"and {len(rates.each) - _TARGETS_SHOWN:,} more; --json lists them"))
    rows += [("Worst target", _rate(rates.worst)), ("All at once", _rate(rates.all_at_once))]
    commands.report(options, rates.to_json, lambda: aligned(rows))


def rademacher(options: Namespace) -> None:
    instance, targets = instance_and_class(options, (*CLASSES, SEARCHED))
    with working_on(options.file):
        found = workbench.rademacher(
            instance, targets, options.samples, exact=options.exact, **_sampling(options)
        )
    rest = f"exactly {found.to_json()['value']}"
    rest = rest if found.is_exact else f"95% interval from {found.low:.4g} to {found.high:.4g}"
    data = {"samples": options.samples, "exact": found.is_exact, **found.to_json()}
    text = f"R_{options.samples} = {float(found.value):.4g}, {rest}\n"
    commands.report(options, lambda: data, lambda: text)


def bound(options: Namespace) -> None:
    name, pieces, is_measured = options.bound, options.pieces, False
    complexity, searched = (
        value if size is None else workbench.massart(size)
        for size, value in (
            (options.class_size, options.complexity),
            (options.searched_size, options.searched_complexity),
        )
    )
    if options.labels is not None and (options.file is None or complexity is not None):
        raise InputError("--targets needs a FILE, and stands in place of a size or a complexity")
    with working_on(options.file):
        if options.file is not None:
            instance, targets = instance_and_class(options)
            pieces = count_exact_pieces(instance) if pieces is None else pieces
            if complexity is None:
                complexity = measured_complexity(instance, targets, **_sampling(options))
                is_measured = options.labels not in (None, "own")
            if searched is None and name == "remark3.4":
                searched = measured_complexity(instance, SEARCHED, **_sampling(options))
                is_measured = True
        terms: dict[str, Any] = {"complexity": complexity or 0, "searched": searched}
        terms |= {"delta": options.delta, "pieces": 1 if pieces is None else pieces}
        samples = options.samples
        if samples is None:
            samples = workbench.least_samples(name, options.epsilon, **terms)
        epsilon = workbench.epsilon_bound(name, samples, **terms)
    count = f"k = {terms['pieces']:,} and " * (name == "theorem3.3")
    rows = [
        ("Samples" if options.epsilon is None else "Least samples", f"{samples:,}"),
        ("Epsilon", f"{epsilon:.6g}" + ", which promises nothing" * (epsilon >= 1)),
        ("Bound", f"{name}, with {count}delta = {options.delta}"),
    ]
    rows += [("Complexity", "measured, so this is an estimate")] * is_measured
    data = {"bound": name, "samples": samples, "epsilon": epsilon, "measured": is_measured}
    data["pieces"] = terms["pieces"]
    commands.report(options, lambda: data, lambda: aligned(rows))
