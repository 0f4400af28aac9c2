"""MkDocs hooks: the pages of the manual that are made from the code."""

import inspect
import re
import textwrap
from pathlib import Path

from mkdocs.structure.files import File
from pygments.formatters import HtmlFormatter

import rlike
from rlike.console.absent import ALTERNATIVES
from rlike.core.naming import r_name

ROOT = Path(__file__).parent.parent
TITLES = {
    "models": "Models",
    "formulas": "Formulas",
    "inference": "Inference and diagnostics",
    "classifiers": "Classifiers",
    "classical": "Hypothesis tests",
    "probability": "Distributions and draws",
    "base": "Vectors and output",
    "tabular": "Factors, frames and matrices",
    "grouping": "Formulas on frames",
    "files": "Files",
    "graphics": "Graphics",
    "core": "Warnings",
}
NOT_IN_R = {"at", "current_axes", "Caution"}
UNDERSCORED_IN_R = {"read_excel", "sample_frac", "sample_n", "seq_along", "seq_len"}


def on_config(config):
    config.nav[-1]["Reference"] += [*(f"reference/{package}.md" for package in TITLES), "reference/data.md"]


def on_files(files, config):
    names = {package: [] for package in TITLES}
    for name in sorted(rlike.__all__, key=str.lower):
        names[_package(name)].append(name)
    pages = {f"reference/{package}.md": _reference(package, names[package]) for package in TITLES}
    pages["reference/index.md"] = _name_tables(names)
    pages["reference/data.md"] = (ROOT / "datasets/README.md").read_text(encoding="utf-8")
    pages["code.css"] = HtmlFormatter(style="friendly").get_style_defs(".codehilite")
    for path, content in pages.items():
        files.append(File.generated(config, path, content=content))


def on_page_markdown(markdown, **_):
    """Show examples as a prompt does, without what doctest needs to read them."""
    markdown = re.sub(r"(?m)^<BLANKLINE>$| *# doctest: .*", "", markdown)
    markdown = markdown.replace("(../datasets/README.md)", "(reference/data.md)")
    return markdown.replace("<!-- alternatives -->", _alternatives())


def _package(name):
    exporters = (package for package in TITLES if name in getattr(getattr(rlike, package), "__all__", ()))
    return next(exporters, "core")


def _alternatives():
    rows = [f"| `{'`, `'.join(names.split())}` | {instead} |" for names, instead in ALTERNATIVES.items()]
    return "\n".join(["| In place of | Use |", "| --- | --- |", *rows])


def _name_tables(names):
    lines = ["# R's names and ours", "", "Every public name, by topic. `help(name)` shows the same text."]
    for package, title in TITLES.items():
        lines += ["", f"## {title}", "", "| R | rlike | What it is |", "| --- | --- | --- |"]
        lines += [_name_row(package, name) for name in names[package]]
    return "\n".join(lines)


def _name_row(package, name):
    value = getattr(rlike, name)
    in_r = "" if name in NOT_IN_R else f"`{name if name in UNDERSCORED_IN_R else r_name(name)}`"
    if not callable(value):
        return f"| {in_r} | `{name}` | A constant. |"
    return f"| {in_r} | [`{name}`]({package}.md#{name}) | {inspect.getdoc(value).splitlines()[0]} |"


def _reference(package, names):
    entries = [_entry(name, getattr(rlike, name)) for name in names if callable(getattr(rlike, name))]
    return "\n\n".join([f"# {TITLES[package]}", *entries])


def _entry(name, value):
    prose, *sections = re.split(r"(?m)^(Parameters|Returns|Examples)\n-+\n", inspect.getdoc(value))
    # The anchor keeps the name's case, since `anova` and `Anova` share a page.
    parts = [f"## `{name}` {{#{name}}}", _signature(name, value), _escaped(prose)]
    for title, text in zip(sections[::2], sections[1::2], strict=True):
        if title == "Examples":
            parts.append(f"```pycon\n{text}\n```")
        else:
            parts.append(re.sub(r"(?m)^(\S.*)\n(?:    )?", _term, _escaped(text)))
    return "\n\n".join(parts)


def _term(match):
    names, _, kind = match[1].partition(" : ")
    return f"\n`{names}`{kind and f' *{kind}*'}\n:   "


def _escaped(text):
    """`<` outside backticks is text, not the start of a tag."""
    return re.sub(r"`[^`]*`|<", lambda match: "&lt;" if match[0] == "<" else match[0], text)


def _signature(name, value):
    if not inspect.isfunction(value):
        return ""
    parameters = [x.replace(annotation=x.empty) for x in inspect.signature(value).parameters.values()]
    text = re.sub(r"<function (\w+) at \w+>", r"\1", f"{name}{inspect.Signature(parameters)}")
    return f"```python\n{textwrap.fill(text, 88, subsequent_indent='    ')}\n```"
