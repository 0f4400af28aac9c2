"""Keeps a spreadsheet from running the text in a CSV file, by an apostrophe that reading takes off."""

import re

# After a sign or @, it takes a call, a link to a program or a reference to a sheet to do harm.
# Text that looks guarded already gets one more apostrophe, so that it too comes back as it was.
_RUNNABLE = re.compile(r"'*\s*(?:=|[-+@].*?(?:\w\s*\(|\||[\w'\]]!.|://))", re.DOTALL)


def guarded(text: str) -> str:
    return "'" + text if _RUNNABLE.match(text) else text


def unguarded(text: str) -> str:
    return text[1:] if text.startswith("'") and _RUNNABLE.match(text) else text
