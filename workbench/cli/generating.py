"""The command ``generate``."""

from argparse import SUPPRESS, Namespace
from typing import Any

import workbench
from instances.families.family import SEED, Family, Parameter
from workbench.cli import commands, reports
from workbench.cli.options import add_command


def register(group: Any) -> None:
    command = add_command(group, "generate", _list, "list the random families, or draw from one")
    kinds = command.add_subparsers(title="families", metavar="FAMILY")
    for family in workbench.families().values():
        # With no defaults here, -o and --json may stand before the family too.
        texts: dict[str, Any] = {"help": family.about, "description": family.about}
        own = kinds.add_parser(family.name, argument_default=SUPPRESS, **texts)
        own.set_defaults(command=_generate, family=family)
        own.add_argument("-o", "--output", metavar="FILE", help="write the instance to FILE")
        own.add_argument("--json", action="store_true", help="print the report as JSON")
        for parameter in (SEED, *family.parameters):
            flags = dict.fromkeys([_flag(parameter), _flag(parameter).replace("bours", "bors")])
            shown = "NAME" if parameter.choices else "N"
            own.add_argument(*flags, metavar=shown, help=_described(parameter))


def _flag(parameter: Parameter) -> str:
    return "--" + parameter.name.replace("_", "-")


def _described(parameter: Parameter) -> str:
    default = "" if parameter.default is None else f"; default {parameter.default}"
    only = f"; only {parameter.only.text}" if parameter.only else ""
    return f"{parameter.about} ({parameter.span}{default}{only})"


def _list(options: Namespace) -> None:
    families = workbench.families().values()
    commands.report(
        options,
        lambda: {family.name: _family_json(family) for family in families},
        lambda: "\n".join(map(_family_text, families)),
    )


def _family_json(family: Family) -> dict[str, Any]:
    parameters = {
        p.name: {"about": p.about, "default": p.default, "values": p.span}
        for p in family.parameters
    }
    return {"about": family.about, "parameters": parameters}


def _family_text(family: Family) -> str:
    rows = ((f"  {_flag(parameter)}", _described(parameter)) for parameter in family.parameters)
    return f"{family.name}: {family.about}\n{reports.aligned(rows)}"


def _generate(options: Namespace) -> None:
    names = (parameter.name for parameter in (SEED, *options.family.parameters))
    given = {name: getattr(options, name) for name in names if name in options}
    instance = workbench.generate(options.family.name, **given)
    record = instance.provenance
    data = {"points": len(instance), "kind": instance.cost.kind, "optimum": record.get("optimum")}
    data |= {key: record[key] for key in ("family", "seed", "parameters")}
    text = reports.import_text(instance, options.output or "the instance")
    if "optimum" in record:
        text += f"OPT is {record['optimum']}, by construction.\n"
    commands.write_instance(options, instance, data, text)
