"""The layers of an environment: each is locked, then built once into the cache.

What builds a layer is imported only when one is missing, since a warm run has no time for it.
"""

import re
import threading
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from paddle_repro.envs.cache.cache import Cache
from paddle_repro.envs.cache.tree import Tree
from paddle_repro.envs.machine import PLATFORMS
from paddle_repro.envs.progress import BuildProgress
from paddle_repro.envs.resolve.locks import Lock, LockedFile, Locks
from paddle_repro.envs.spec import EnvSpec
from paddle_repro.model.digest import digest
from paddle_repro.runtimes.container import Container
from paddle_repro.runtimes.protocol import GUEST_CODE

if TYPE_CHECKING:
    from paddle_repro.envs.fetch.download import Downloader
    from paddle_repro.envs.resolve.uv import Uv

ROOT_PREFIX = "/usr"
_LAYOUT = 2  # raise it when the same lock would give a layer other files
_UNPACKED = 3  # bytes on disk for each byte of an archive


class Layers:
    def __init__(self, cache: Cache, locks: Locks, progress: BuildProgress) -> None:
        self.cache = cache
        self.cancelled = threading.Event()
        self.locks = locks
        self._progress = progress
        self._downloader: Downloader | None = None

    def downloader(self) -> "Downloader":
        from paddle_repro.envs.fetch.download import Downloader

        self._downloader = self._downloader or Downloader(self._progress, self.cancelled)
        return self._downloader

    def conda_lock(
        self, specs: Sequence[str], platform: str, leave_out: Sequence[str] = ()
    ) -> Lock:
        request = digest(sorted(specs), platform)
        label = re.sub(r"[^\w.]+", "-", specs[0])

        def resolve() -> Lock:
            from paddle_repro.envs.resolve.conda import resolve_conda
            from paddle_repro.envs.resolve.package_spans import with_spans

            scratch = self.cache.folder / "resolver" / "conda"
            lock = resolve_conda(specs, platform, request, scratch)
            if self.locks.finds_spans:
                return with_spans(lock, leave_out, self.downloader(), scratch)
            return lock

        name = f"conda/{PLATFORMS[platform].conda}/{label}-{request[:8]}"
        return self.locks.get(name, request, resolve)

    def prefix_name(self, lock: Lock, at: str, leave_out: Sequence[str]) -> str:
        return f"conda-{digest(_LAYOUT, lock.files, at or self.cache.folder, leave_out)}"

    def prefix(
        self, lock: Lock, platform: str, at: str, lease: ExitStack, leave_out: Sequence[str] = ()
    ) -> Path:
        """Packages to be run from the folder `at`, or from the cache if that is empty.

        For ROOT_PREFIX the layer is a whole root file system.
        """
        name = self.prefix_name(lock, at, leave_out)

        def fill(tree: Tree) -> None:
            from paddle_repro.envs.install.packages import PackageInstaller
            from paddle_repro.envs.install.root import make_root

            under = "usr/" if at == ROOT_PREFIX else ""
            prefix = at or str(self.cache.root(name))
            PackageInstaller(
                tree, lock, platform, prefix, under, leave_out, self.cache, self.downloader()
            ).fill()
            if under:
                make_root(tree, platform)

        # While it is installed, the archives and their unused files take room as well.
        return self.cache.layer(name, fill, lease, lock.size * _UNPACKED * 2)

    def uv(self, spec: EnvSpec) -> "Uv":
        from paddle_repro.envs.resolve.uv import Uv

        return Uv(spec, self.downloader(), self.cache.folder / "resolver" / "uv")

    def release_lock(self, spec: EnvSpec, resolve: Callable[[str], Lock]) -> Lock:
        name, request = self._release_request(spec)
        return self.locks.get(name, request, lambda: resolve(request))

    def additions_lock(self, spec: EnvSpec, base: Lock, resolve: Callable[[str], Lock]) -> Lock:
        request = digest(base.without_spans, sorted(spec.requires), spec.platform, *spec.prefer)
        return self.locks.get(f"requires/{request}", request, lambda: resolve(request))

    def find_release_lock(self, spec: EnvSpec) -> Lock | None:
        return self.locks.find(*self._release_request(spec))

    def site_name(self, spec: EnvSpec, lock: Lock) -> str:
        trimmed = (spec.lane.leave_out, spec.lane.gpu)
        return f"site-{digest(_LAYOUT, lock.files, lock.python, trimmed)}"

    def site(
        self, spec: EnvSpec, lock: Lock, compiler: Callable[[], Container] | None, lease: ExitStack
    ) -> Path:
        return self.release(spec, lock, partial(self._install, spec, lock, compiler, None), lease)

    def variant(
        self,
        spec: EnvSpec,
        lock: Lock,
        compiler: Callable[[], Container],
        build: Callable[[LockedFile, ExitStack], Path],
        lease: ExitStack,
    ) -> Path:
        """A release's wheels with the user's, in one folder, as pip would leave them."""

        def fill(tree: Tree) -> None:
            with ExitStack() as wheels:
                self._install(spec, lock, compiler, lambda sdist: build(sdist, wheels), tree)

        name = self.site_name(spec, lock).replace("site", "variant")
        return self.cache.layer(name, fill, lease, sum(f.size for f in lock.files[1:]) * _UNPACKED)

    def scripts(self, site: Path, lease: ExitStack) -> Path:
        def fill(tree: Tree) -> None:
            from paddle_repro.envs.install.scripts import add_scripts

            add_scripts(tree, site)

        return self.cache.layer(f"scripts-{digest(site.parent.name)}", fill, lease)

    def release(
        self, spec: EnvSpec, lock: Lock, fill: Callable[[Tree], object], lease: ExitStack
    ) -> Path:
        return self.cache.layer(self.site_name(spec, lock), fill, lease, lock.size * _UNPACKED)

    def files(self, kind: str, files: dict[str, bytes], lease: ExitStack) -> Path:
        def fill(tree: Tree) -> None:
            for name, data in files.items():
                tree.add(name, data)

        return self.cache.layer(f"{kind}-{digest(files)}", fill, lease)

    def harness(self, lease: ExitStack) -> Path:
        """Our own programs. A copy, since Docker's user may not be able to read the originals."""
        programs = [
            path for pattern in ("*.py", "*/*.py", "*/python") for path in GUEST_CODE.glob(pattern)
        ]
        files = {str(path.relative_to(GUEST_CODE)): path.read_bytes() for path in programs}
        return self.files("harness", files, lease)

    def _install(
        self,
        spec: EnvSpec,
        lock: Lock,
        compiler: Callable[[], Container] | None,
        build: Callable[[LockedFile], Path] | None,
        tree: Tree,
    ) -> None:
        from paddle_repro.envs.install.bytecode import add_bytecode
        from paddle_repro.envs.install.site import WheelUnpacker

        def compile_sources(part: Tree) -> None:
            if compiler:
                add_bytecode(part, lock.python, compiler, self.cache)

        WheelUnpacker(tree, lock, spec, self.cache, self.downloader(), compile_sources).fill(build)

    def _release_request(self, spec: EnvSpec) -> tuple[str, str]:
        lane, source = spec.lane, spec.source
        origin = spec.origin.request(spec.release, self)
        wanted = (spec.pythons, lane.requires, lane.omit, *source.overrides)
        request = digest(spec.release, spec.platform, origin, wanted)
        return f"{lane.name}/{spec.platform}/{spec.release}", request
