"""The `rlike` command: Python's own console, piped input, or a script."""

import argparse
import ast
import builtins
import code
import contextlib
import sys
import tokenize
import traceback
from importlib import import_module
from pathlib import Path
from types import ModuleType, TracebackType
from typing import Any

from rlike.base.output import print_
from rlike.console.hints import show_hint
from rlike.console.workspace import starting_names
from rlike.core.caller import is_ours


def main() -> int:
    parser = argparse.ArgumentParser(
        "rlike", description="Python with rlike imported, showing results as R does."
    )
    parser.add_argument("--version", action="version", version=f"rlike {import_module('rlike').__version__}")
    parser.add_argument("script", nargs="?", help="a file to run; without one, a prompt or the piped input")
    parser.add_argument("arguments", nargs=argparse.REMAINDER, help="for the script, in sys.argv")
    options = parser.parse_args()
    try:
        source = _source(options.script)
    except (OSError, SyntaxError, UnicodeDecodeError) as error:
        parser.error(f"cannot read {options.script or 'the input'}: {error}")
    # A module of its own, so that what the user defines can be pickled.
    sys.modules["__main__"] = module = ModuleType("__main__")
    workspace = vars(module)
    workspace.update(starting_names())
    sys.displayhook, sys.excepthook = show, _report
    sys.argv = [options.script or "", *options.arguments]
    sys.path[0] = str(Path(options.script).resolve().parent) if options.script else ""
    if source is None:
        return _prompt(workspace)
    if options.script:
        workspace["__file__"] = options.script
    return run_source(source, options.script or "<stdin>", workspace, stops_at_error=bool(options.script))


def _source(script: str | None) -> str | None:
    if script is None:
        return None if sys.stdin.isatty() else sys.stdin.read().removeprefix("\ufeff")
    with tokenize.open(script) as file:
        return file.read()


def show(value: Any) -> None:
    if value is not None:
        vars(builtins)["_"] = value
        print_(value)


def _report(kind: type[BaseException], error: BaseException, place: TracebackType | None) -> None:
    if kind is KeyboardInterrupt:
        print("\nKeyboardInterrupt", file=sys.stderr)
        return
    inside = [is_ours(frame.f_globals.get("__package__")) for frame, _ in traceback.walk_tb(place)]
    report = traceback.TracebackException(kind, error, place)
    is_refusal = bool(inside) and inside[-1]
    if is_refusal:  # the message says it all, and rlike's own lines would bury it
        report.stack[:] = [line for line, hidden in zip(report.stack, inside, strict=False) if not hidden]
    report.print(chain=not is_refusal)
    show_hint(error)


def _prompt(workspace: dict[str, Any]) -> int:
    with contextlib.suppress(ImportError):  # Windows has no readline
        import readline
        import rlcompleter

        readline.set_completer(rlcompleter.Completer(workspace).complete)
        readline.parse_and_bind("tab: complete")
    python = sys.version.split()[0]
    banner = (
        f"rlike {import_module('rlike').__version__} on Python {python}. Try help(lm); leave with exit()."
    )
    code.interact(banner, local=workspace, exitmsg="")
    return 0


def run_source(source: str, name: str, workspace: dict[str, Any], *, stops_at_error: bool) -> int:
    """As in R, a statement at the top level shows its value, and one inside a loop does not."""
    try:
        tree = ast.parse(source, name)
    except SyntaxError as error:
        traceback.print_exception(error.with_traceback(None))
        return 1
    status = 0
    for statement in tree.body[
        ast.get_docstring(tree) is not None and len(tree.body) > 1 and stops_at_error :
    ]:
        try:
            if isinstance(statement, ast.Expr):
                exec(compile(ast.Interactive([statement]), name, "single"), workspace)
            else:
                exec(compile(ast.Module([statement], []), name, "exec"), workspace)
        except Exception as error:
            sys.stdout.flush()
            _report(type(error), error, error.__traceback__ and error.__traceback__.tb_next)
            status = 1
            if stops_at_error:
                break
    return status
