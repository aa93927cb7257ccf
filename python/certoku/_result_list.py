"""The list in which several results come."""

from __future__ import annotations

from collections import Counter
from typing import SupportsIndex, overload

from ._results import R


class Results(list[R]):
    """A list of results that is true only if it has some and all of them hold, so it can be asserted."""

    __slots__ = ()
    _MOST_SHOWN = 5

    def counts(self) -> Counter[str]:
        """Count the results that got each verdict."""
        return Counter(result.verdict for result in self)

    def failures(self) -> list[R]:
        """Give the results that do not hold."""
        return [result for result in self if not result]

    def __bool__(self) -> bool:
        return len(self) > 0 and all(self)

    # A plain list of failures would be true, so slices, sums and copies stay `Results`.
    @overload
    def __getitem__(self, index: SupportsIndex, /) -> R: ...
    @overload
    def __getitem__(self, index: slice, /) -> Results[R]: ...
    def __getitem__(self, index: SupportsIndex | slice, /) -> R | Results[R]:
        return Results(super().__getitem__(index)) if isinstance(index, slice) else super().__getitem__(index)

    def __add__(self, other: list[R], /) -> Results[R]:  # type: ignore[override]
        return Results(super().__add__(other))

    def __radd__(self, other: list[R], /) -> Results[R]:
        return Results([*other, *self])

    def copy(self) -> Results[R]:
        """Give a shallow copy."""
        return Results(self)

    def __repr__(self) -> str:
        if len(self) <= self._MOST_SHOWN:
            return super().__repr__()
        counts = ", ".join(f"{count} {verdict}" for verdict, count in self.counts().most_common())
        first = next((f"; [{at}] is {result!r}" for at, result in enumerate(self) if not result), "")
        return f"<{len(self)} results: {counts}{first}>"

    def _repr_html_(self) -> str | None:
        return self[0]._repr_html_() if len(self) == 1 else None
