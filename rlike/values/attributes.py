"""What R keeps beside a value and prints after it, such as the centres that `scale` used."""

from collections.abc import Mapping
from typing import Any, TypeVar

T = TypeVar("T")


def attributes_of(x: object) -> Mapping[str, Any]:
    return getattr(x, "__dict__", {}).get("r_attributes", {})


def with_attributes(x: T, attributes: Mapping[str, Any]) -> T:
    """`x`, which now carries `attributes`. As in R, a part taken from it does not."""
    if attributes:
        object.__setattr__(x, "r_attributes", attributes)
    return x
