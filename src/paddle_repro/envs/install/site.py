"""Wheels, streamed into a folder that Python takes as its user base."""

import contextlib
import itertools
from collections.abc import Callable, Container, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from paddle_repro.envs.cache.cache import Cache
from paddle_repro.envs.cache.tree import Entry, Piece, Tree
from paddle_repro.envs.fetch.download import BadRanges, Downloader
from paddle_repro.envs.fetch.zip_members import END, Member, zip_members
from paddle_repro.envs.install.members import is_script, place, treatment_for
from paddle_repro.envs.install.trim import trim_library
from paddle_repro.envs.install.unpacked import Members, Unpacked, in_parallel, unpack_once
from paddle_repro.envs.resolve.locks import Lock, LockedFile, Span
from paddle_repro.envs.sources.wheels import Wheels
from paddle_repro.envs.spec import EnvSpec


class WheelUnpacker:
    """`add_bytecode` gets each tree that has sources, while the large libraries still download."""

    def __init__(
        self,
        tree: Tree,
        lock: Lock,
        spec: EnvSpec,
        cache: Cache,
        downloader: Downloader,
        add_bytecode: Callable[[Tree], None],
    ) -> None:
        assert isinstance(spec.origin, Wheels)
        self._tree, self._lock, self._spec, self._origin = tree, lock, spec, spec.origin
        self._cache, self._downloader, self._add_bytecode = cache, downloader, add_bytecode
        self._treatment = treatment_for(spec)
        self._packages = f"lib/python{lock.python}/site-packages"

    def fill(self, build: Callable[[LockedFile], Path] | None) -> None:
        """Where two wheels have the same file, as OpenCV's do, the later one's stays."""

        def unpack(wheel: LockedFile) -> Unpacked:
            if build and not wheel.is_wheel:
                return self._downloader.read(str(build(wheel)), "", self._unzip)
            return self._once(self._treatment.key(wheel.sha256), partial(self._download, wheel))

        if not self._lock.files:  # an sdist that is built with no tools
            return
        module, rest = f"{self._packages}/{self._spec.lane.module}", self._tree.beside()
        release, *others = self._lock.files
        with ThreadPoolExecutor(1) as pool:
            first = pool.submit(unpack, release)
            for wheel, (tree, *_) in zip(others, in_parallel(unpack, others), strict=True):
                if any(Path(tree.root, module + end).exists() for end in ("", ".py")):
                    raise self._spec.replaced(wheel.file)
                rest.absorb(tree)
            self._add_bytecode(rest)
        self._add_bytecode(first.result().tree)
        self._tree.absorb(first.result().tree)
        self._tree.absorb(rest)

    def _once(self, key: str, download: Callable[[], Unpacked], member: str = "") -> Unpacked:
        """`member` names a span's only file, which another wheel may call otherwise."""

        def path(name: str) -> str:
            return place(member or name, self._packages)

        found = unpack_once(self._cache, self._tree, key, download, path)
        return Unpacked(found.tree, {member or name: e for name, e in found.members.items()})

    def _download(self, wheel: LockedFile) -> Unpacked:
        location, lock = self._locate(wheel), self._lock
        if wheel == lock.files[0] and lock.spans_for == self._treatment.key():
            with contextlib.suppress(BadRanges):
                whole, spans = Unpacked(self._tree.beside(), {}), self._treatment.needed(lock.spans)
                for tree, members, _ in in_parallel(partial(self._span, location), spans):
                    whole.tree.absorb(tree)
                    whole.members.update(members)
                return self._with_twins(whole, {span.member for span in lock.spans})
        whole = self._downloader.read(location, wheel.sha256, self._unzip)
        return self._with_twins(whole, whole.members)

    def _with_twins(self, wheel: Unpacked, members: Container[str]) -> Unpacked:
        for twin, original in self._treatment.twins(members).items():
            wheel.members[twin] = wheel.members[original]
            wheel.tree.hard_link(place(twin, self._packages), place(original, self._packages))
        return wheel

    def _locate(self, wheel: LockedFile) -> str:
        own = wheel.project in self._spec.own_projects or self._origin.is_own_build
        if own and (offer := self._origin.offers(self._downloader).get(wheel.file)):
            return offer.location
        return self._downloader.listed(wheel.project, wheel.file).url

    def _span(self, location: str, span: Span) -> Unpacked:
        def consume(chunks: Iterator[bytes]) -> Unpacked:
            if not span.member:
                return self._unzip(itertools.chain(chunks, [END]))
            tree, content = self._tree.beside(), partial(self._treatment.span_content, span)
            entry = self._store(tree, span.member, chunks, span.size, span.parts, content)
            return Unpacked(tree, {span.member: entry})

        key = self._treatment.key(span.sha256, span.parts, self._treatment.trims(span.member))
        read = partial(self._downloader.read, location, span.sha256, consume, span)
        unpacked = self._once(key, read, span.member)
        self._add_bytecode(unpacked.tree)
        return unpacked

    def _unzip(self, chunks: Iterator[bytes]) -> Unpacked:
        tree, members = self._tree.beside(), Members()
        for member in zip_members(chunks):
            if self._treatment.wants(member.name):
                content = partial(self._content, member)
                members[member.name] = self._store(
                    tree, member.name, member.packed, member.size, member.method, content
                )
        return Unpacked(tree, members)

    def _content(self, member: Member, packed: Iterable[bytes]) -> Iterable[Piece]:
        return self._treatment.content(member.name, member.inflate(packed))

    def _store(
        self,
        tree: Tree,
        name: str,
        packed: Iterator[bytes],
        size: int | None,
        packing: object,
        content: Callable[[Iterable[bytes]], Iterable[Piece]],
    ) -> Entry:
        script, trim = is_script(name), self._treatment.trims(name)
        how = repr((packing, script, self._treatment.drops_gpu_code(name), trim))
        path, trimmer = place(name, self._packages), trim_library if trim else None
        return tree.add_derived(path, packed, None if script else size, how, content, trimmer)
