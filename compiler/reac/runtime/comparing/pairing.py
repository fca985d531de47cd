"""Pairing the members of two lists when being alike is not transitive, as under a tolerance."""

from __future__ import annotations

from typing import Any, Callable


def unmatched(members: list[Any], others: list[Any], same: Callable[[Any, Any], bool], most: int | None) -> list[Any]:
    """Those left over by a largest pairing that prefers earlier members. It stops once past `most`."""
    free = dict.fromkeys(range(len(others)))
    partners: dict[int, int] = {}
    left = []
    for start, member in enumerate(members):
        # Breadth-first for a chain of re-pairings that ends at a free partner.
        queue: list[tuple[int, Any]] = [(start, None)]
        visited = set()
        for index, chain in queue:
            end = next((other for other in free if same(members[index], others[other])), None)
            if end is not None:
                del free[end]
                partners[end] = index
                while chain:
                    other, new_partner, chain = chain
                    partners[other] = new_partner
                break
            for other in partners if free else ():
                if other not in visited and same(members[index], others[other]):
                    visited.add(other)
                    queue.append((partners[other], (other, index, chain)))
        else:
            left.append(member)
            if most is not None and len(left) > most:
                break
    return left
