"""Tags that mark spans: BIO, BIOES, BMES and BILOU."""

import re
from array import array
from collections.abc import Sequence

SPAN_TAG = re.compile(r"O|([BIMELSU])(?:[-_](.+))?")


def span_roles(tags: Sequence[str]) -> bytes:
    """Three C ints for each tag and the boundary, or nothing if the tags are not all span tags.

    They are the type of span that the tag continues, the type that may continue after it, and the type that must.
    Types count from 1.
    """
    matches = [match for tag in tags if (match := SPAN_TAG.fullmatch(tag))]
    if len(matches) < len(tags):
        return b""
    types = {name: number for number, name in enumerate({match[2]: 0 for match in matches}, 1)}
    closed = {match[2] for match in matches if match[1] in ("E", "L")}
    roles = array("i")
    for match in matches:
        role, number = match[1] or "O", types[match[2]]
        may = number * (role in "BIM")
        roles.extend((number * (role in "IMEL"), may, may * (match[2] in closed)))
    return roles.tobytes() + bytes(12)
