"""What the user wrote in a call, for `Call:` lines, `data:` lines, column names and axis labels."""

import ast
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, cast

from rlike.core.caller import caller_frame
from rlike.core.naming import r_name
from rlike.language.bytecode import UNKNOWN, CallSite, call_site
from rlike.language.deparse import constant, label
from rlike.language.spelling import UNRESOLVED, Speller, Unreadable
from rlike.language.syntax import Call, Node, verbatim

# The R code that rlike is running for the user: the function, its call, and the user's own call.
_relay: ContextVar[tuple[object, Call, Echo | None] | None] = ContextVar("relay", default=None)


@contextmanager
def relayed(function: object, call: Call, outer: Echo | None) -> Iterator[None]:
    """Let `function` echo a call that the user wrote in a string. Its result goes where `outer`'s does."""
    token = _relay.set((function, call, outer))
    try:
        yield
    finally:
        _relay.reset(token)


class Echo:
    """The arguments of the user's call of a public function, in R's spelling.

    It knows nothing when the call came from rlike itself, through `map` or `partial`, or with
    `*args`: better a placeholder than a wrong name.
    """

    def __init__(self, function: Callable[..., Any]) -> None:
        frame = caller_frame()
        self._speller = Speller(frame)
        self._site: CallSite | None = None
        self._positional: list[ast.expr] = []
        self._relayed: Call | None = None
        if (relay := _relay.get()) is not None and relay[0] is function:
            _, self._relayed, outer = relay
            self._site = None if outer is None else outer._site
            return
        site = call_site(frame)
        if site is None:
            return
        callee = site.call.func
        resolved = self._speller.resolve(callee)
        if resolved is function:
            self._site, self._positional = site, site.call.args
        elif (
            resolved is UNRESOLVED and isinstance(callee, ast.Attribute) and callee.attr == function.__name__
        ):
            self._site, self._positional = site, [callee.value, *site.call.args]

    def _written(self, name: str, position: int | None) -> ast.expr | Node | None:
        if self._relayed is not None:
            unnamed = dict(enumerate(node for keyword, node in self._relayed.items() if not keyword))
            return dict(self._relayed.items()).get(name, None if position is None else unnamed.get(position))
        if self._site is None:
            return UNKNOWN
        for keyword in self._site.call.keywords:
            if keyword.arg == name:
                return keyword.value
        if position is None or position >= len(self._positional):
            return None
        return self._positional[position]

    def is_given(self, name: str, position: int | None = None) -> bool:
        """Whether the call is known to hold this argument."""
        return (self._site or self._relayed) is not None and self._written(name, position) is not None

    @property
    def keywords(self) -> list[str]:
        """The keywords of the call, in the order written."""
        return [str(keyword.arg) for keyword in self._site.call.keywords] if self._site else []

    def node(self, name: str, position: int | None = None) -> Node | None:
        """The argument given by `name` or at `position`; None if it is absent or unreadable."""
        written = self._written(name, position)
        try:
            return self._speller.spell(written) if isinstance(written, ast.expr) else written
        except Unreadable, RecursionError:
            return None

    def shown(self, name: str, position: int | None = None, value: object = None) -> Node:
        """As `node`, with a stand-in where that fails: the value if it is a literal, else `<name>`."""
        node = self.node(name, position)
        if node is not None:
            return node
        return constant(value) if isinstance(value, str | int | float) else verbatim(f"<{r_name(name)}>")

    def text(self, name: str, position: int | None = None, value: object = None) -> str:
        """The argument as text, for a label."""
        return label(self.shown(name, position, value))

    @property
    def is_bare(self) -> bool:
        """Whether the call is a statement of its own, so that no variable takes its result."""
        return self._site is not None and self._site.fate != "used"

    @property
    def is_shown(self) -> bool:
        """Whether the prompt is about to show the result."""
        return self._site is not None and self._site.fate == "shown"

    def invisible[T](self, result: T) -> T:
        """The result, or None if the prompt is about to show it: R's `invisible`."""
        return cast(T, None) if self.is_shown else result
