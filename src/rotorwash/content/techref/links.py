"""A link: a key whose value is the id of another record."""

from msgspec import Meta


def link_to(kind: str) -> Meta:
    """Declare one as `Annotated[str, link_to("warhead")]`. It is read in lower case, and checked at load."""
    return Meta(min_length=1, max_length=80, extra={"link": kind})
