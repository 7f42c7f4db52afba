"""Downloads, each unpacked on its own, so that the next layer that needs one can link its files."""

import contextlib
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple, TypeVar

import msgspec

from paddle_repro.cases.disk import write_atomically
from paddle_repro.envs.cache.cache import Cache
from paddle_repro.envs.cache.tree import Entry, Tree

T = TypeVar("T")
# One large download keeps a core busy, and the small ones mostly wait for the network.
_AT_ONCE = 4

Members = dict[str, Entry | str]  # a stored file, or the target of a symbolic link


class Unpacked(NamedTuple):
    """A download in a tree of its own, but for its links. A failed attempt's is never used."""

    tree: Tree
    members: Members
    reusable: bool = True


def unpack_once(
    cache: Cache,
    layer: Tree,
    key: str,
    download: Callable[[], Unpacked],
    place: Callable[[str], str],
) -> Unpacked:
    """Link the files if another layer has them all, and else download them.

    `place` gives a member's path in this layer.
    """
    index = cache.folder / "wheels" / key
    with cache.guard(f"wheel-{key}"):
        with contextlib.suppress(FileNotFoundError, msgspec.DecodeError):
            members, tree = msgspec.msgpack.decode(index.read_bytes(), type=Members), layer.beside()
            if all(isinstance(e, str) or tree.link(place(n), e) for n, e in members.items()):
                return Unpacked(tree, members)
        unpacked = download()
        if unpacked.reusable:
            write_atomically(index, msgspec.msgpack.encode(unpacked.members))
        return unpacked


def in_parallel(unpack: Callable[[T], Unpacked], items: Iterable[T]) -> list[Unpacked]:
    pool = ThreadPoolExecutor(_AT_ONCE)
    try:
        return list(pool.map(unpack, items))
    finally:
        pool.shutdown(cancel_futures=True)
