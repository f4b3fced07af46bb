"""The `lrviz` command."""

import argparse
import json
import sys
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from tqdm import tqdm

from lrviz import trial
from lrviz.content import language
from lrviz.core import Array
from lrviz.errors import InputError
from lrviz.settings import FIELDS, LECTURE, Number, Settings
from lrviz.trial import Trial
from lrviz.verdict import verdict

say = language("en")


def main(arguments: Sequence[str] | None = None) -> None:
    options = _parser().parse_args(arguments)
    try:
        options.command(options)
    except InputError as error:
        print(f"lrviz: {error}", file=sys.stderr)
        sys.exit(2)
    except KeyboardInterrupt:
        sys.exit(130)
    except BrokenPipeError:  # the reader, such as `head`, has seen enough
        sys.stdout = None


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("lrviz", description=say("cli.about"))
    parser.add_argument("--port", help=say("cli.port"))
    parser.set_defaults(command=_dashboard)
    fit = parser.add_subparsers().add_parser("fit", help=say("cli.fit"), description=say("cli.fit"))
    fit.set_defaults(command=_fit)
    fit.add_argument("--json", action="store_true", help=say("cli.json"))
    for name in FIELDS:
        flag = "--" + name.replace("_", "-")
        if isinstance(getattr(LECTURE, name), bool):
            fit.add_argument(flag, action="store_const", const="true", help=say(f"setting.{name}"))
        elif default := LECTURE.text(name):
            fit.add_argument(
                flag, help=say("cli.default", name=say(f"setting.{name}"), value=default)
            )
        else:
            fit.add_argument(flag, help=say(f"cli.{name}"))
    return parser


def _dashboard(options: argparse.Namespace) -> None:
    from streamlit.web.cli import main as streamlit

    package = Path(__file__).parent
    # A wheel carries the script inside the package; a checkout has it at the top.
    folder = package / "dashboard" if (package / "dashboard").is_dir() else package.parent
    arguments = ["run", str(folder / "dashboard.py")]
    if options.port is not None:
        arguments.append(f"--server.port={Number(1, 65535, whole=True).read('port', options.port)}")
    streamlit(arguments, prog_name="streamlit")


def _settings(options: argparse.Namespace) -> Settings:
    settings = LECTURE
    for name in FIELDS:
        if (text := getattr(options, name)) is not None:
            settings = settings.changed(name, text)
    return settings


def _fit(options: argparse.Namespace) -> None:
    settings = _settings(options)
    # Every tenth step, until that would be more than 1,000 lines.
    stride = 10 ** max(1, len(str(settings.iterations - 1)) - 3)
    printed = np.arange(0, settings.iterations, stride)
    descent = trial.descent(settings, np.union1d(printed[1:], [1, settings.iterations]))
    with tqdm(
        total=settings.iterations, unit="step", unit_scale=True, delay=0.5, leave=False
    ) as bar:
        while not descent.done:
            descent.advance(0.1)
            bar.update(descent.step - bar.n)
    result = Trial(settings, descent.run())
    print(_as_json(result) if options.json else _as_text(result, printed))


def _as_text(result: Trial, printed: Array) -> str:
    def vector(w: Array) -> str:
        return "[" + ", ".join(f"{x:.8g}" for x in w) + "]"

    run, best, said = result.run, result.landscape.best_fit, verdict(result, say)
    shown = np.isin(run.steps, [*printed, run.steps[-1]])
    width = len(str(run.steps[-1]))
    lines = [
        say("cli.step", step=f"{step:{width}}", loss=f"{J:.10g}")
        for step, J in zip(run.steps[shown], run.losses[shown], strict=True)
    ]
    return "\n".join(
        [
            *lines,
            say("cli.final", weights=vector(run.weights[-1])),
            "",
            say("cli.separation", value=result.landscape.separation),
            say("cli.best_fit", weights=say("cli.no_best_fit") if best is None else vector(best)),
            say("cli.outcome", value=run.outcome),
            f"{said.headline} {said.body}",
        ]
    )


def _as_json(result: Trial) -> str:
    run, best = result.run, result.landscape.best_fit
    facts = {
        "weights": run.weights[-1].tolist(),
        "loss": run.losses[-1],
        "steps": int(run.steps[-1]),
        "wrong": int(run.wrong[-1]),
        "outcome": run.outcome,
        "separation": result.landscape.separation,
        "best_fit": None if best is None else best.tolist(),
        "safe_rate": result.landscape.safe_rate,
        "features": ["x1", "x2"],
        "rows": len(result.problem.t),
        "rows_skipped": 0,
    }
    return json.dumps(facts, indent=2, allow_nan=False)
