"""What R keeps beside a value and prints after it, such as the centres that `scale` used."""

from collections.abc import Mapping
from typing import Any


def attributes_of(x: object) -> Mapping[str, Any]:
    return getattr(x, "__dict__", {}).get("r_attributes", {})


def with_attributes[T](x: T, attributes: Mapping[str, Any]) -> T:
    """`x`, which now carries `attributes`. As in R, a part taken from it does not."""
    if attributes:
        object.__setattr__(x, "r_attributes", attributes)
    return x


class KeepsAttributes:
    """NumPy and pandas would leave the attributes out of a copy or a pickle."""

    def __copy__(self) -> Any:
        return with_attributes(super().__copy__(), attributes_of(self))  # type: ignore[misc]

    def __deepcopy__(self, memo: Any) -> Any:
        return with_attributes(super().__deepcopy__(memo), attributes_of(self))  # type: ignore[misc]

    def __reduce_ex__(self, protocol: Any) -> Any:
        if attributes_of(self):
            return with_attributes, (super().__copy__(), attributes_of(self))  # type: ignore[misc]
        return super().__reduce_ex__(protocol)
