"""Layers, put together as a root: where each goes, and the variables that point at it."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial
from pathlib import Path

from paddle_repro.cases.project import BUNDLED
from paddle_repro.envs.layers import ROOT_PREFIX, Layers
from paddle_repro.envs.pins import QEMU, Pins, left_out_of
from paddle_repro.envs.resolve.locks import LockedFile
from paddle_repro.runtimes import gpu
from paddle_repro.runtimes.container import Container
from paddle_repro.runtimes.protocol import TEMP, Mount, Root, Runtime


class Assembly:
    """One environment in the making."""

    def __init__(self, pins: Pins, layers: Layers, runtime: Runtime, lease: ExitStack) -> None:
        self._pins, self._layers, self._runtime, self._lease = pins, layers, runtime, lease
        self._spec = pins.spec
        self._placed: dict[str, Path] = {}

    def root(self, build: Callable[[LockedFile, ExitStack], Path]) -> Root:
        """`build` makes the wheel of an sdist."""
        spec, layers, lease = self._spec, self._layers, self._lease
        self._placed["/opt/harness"] = layers.harness(lease)
        with ThreadPoolExecutor() as pool:
            prefixes = {folder: self._start_prefix(folder, pool) for folder in self._pins.conda}

            def place_prefixes() -> None:
                self._placed |= {folder: wait() for folder, wait in prefixes.items()}

            def compiler() -> Container:
                place_prefixes()
                return Container(self._runtime, self._root(with_guest=False))

            paddle = spec.origin.install(spec, self._pins.supply, layers, compiler, lease)
            if variant := self._pins.variant:
                paddle = layers.variant(spec, variant, compiler, build, lease)
            place_prefixes()
        if paddle:
            self._placed[spec.origin.seen_at] = paddle
        if site := self._placed.get("/opt/site"):
            self._placed["/opt/scripts"] = layers.scripts(site, lease)
        return self._root(with_guest=spec.emulated and spec.is_wheel)

    def _start_prefix(self, folder: str, pool: ThreadPoolExecutor) -> Callable[[], Path]:
        """Gives what waits for it. A missing one is built while the wheels download."""
        layers, (lock, platform) = self._layers, self._pins.conda[folder]
        at = ROOT_PREFIX if folder in ("/", "/opt/guest") else folder
        at, leave_out = at if self._runtime.isolated else "", left_out_of(folder, self._spec)
        prefix = partial(layers.prefix, lock, platform, at, self._lease, leave_out)
        if not layers.cache.has(layers.prefix_name(lock, at, leave_out)):
            return pool.submit(prefix).result
        found = prefix()
        return lambda: found

    def _at(self, folder: str, *inside: str) -> list[str]:
        """The paths in a layer, as a trial sees them. None if the environment lacks it."""
        if folder not in self._placed:
            return []
        seen = ROOT_PREFIX if folder == "/" else folder
        base = seen if self._runtime.isolated else str(self._placed[folder])
        return [f"{base}/{path}".rstrip("/") for path in inside]

    def _cuda_wheels(self, packages: str) -> list[str]:
        """The folders of the libraries that come as nvidia-* wheels."""
        if not (site := self._placed.get("/opt/site")):
            return []
        folders = sorted(site.glob(f"{packages}/nvidia/*/lib"))
        return self._at("/opt/site", *(str(folder.relative_to(site)) for folder in folders))

    def _root(self, with_guest: bool) -> Root:
        spec = self._spec
        native = spec.origin.python or next(iter(self._at("/", "bin/python")), "python")
        emulator = self._at("/opt/system", f"bin/{QEMU}") if spec.emulated else []
        variables = self._variables(with_guest) | {"EMULATOR": " ".join(emulator)}
        processor = "cuda" if spec.lane.gpu else "cpu"
        dockerfile = "qemu" if spec.emulated else processor
        return Root(
            userland=self._placed.get("/"),
            image=self._pins.supply.image,
            dockerfile=BUNDLED / "docker" / f"{dockerfile}.Dockerfile",
            mounts=tuple(Mount(path, at) for at, path in self._placed.items() if at != "/"),
            variables=variables | (gpu.visible() if spec.has_gpu else {}) | spec.lane.env,
            supervisor=(*spec.origin.starter(native), *self._at("/opt/harness", "supervisor.py")),
            python=self._at("/opt/harness", "emulated/python")[0] if with_guest else native,
            emulator=tuple(emulator),
            gpu=spec.has_gpu,
        )

    def _variables(self, with_guest: bool) -> dict[str, str]:
        spec, at, isolated = self._spec, self._at, self._runtime.isolated
        packages = f"lib/python{self._pins.python}/site-packages"
        own_python = [str(Path(spec.origin.python).parent)] if spec.origin.python else []

        def in_each(inside: str, *folders: str) -> list[str]:
            return [path for folder in folders for path in at(folder, inside)]

        lists = {
            "PATH": [
                *(at("/opt/harness", "emulated") if with_guest else own_python),
                *in_each("bin", "/", "/opt/scripts", "/opt/site", "/opt/paddle"),
                *in_each("bin", "/opt/packages", "/opt/system"),
                *([] if isolated and "/" in self._placed else ["/usr/bin", "/bin", "/usr/sbin"]),
            ],
            "LD_LIBRARY_PATH": [
                *at("/opt/paddle", "lib", "cxx/lib"),
                *in_each("lib", "/opt/system", "/opt/packages"),
                *(self._cuda_wheels(packages) if spec.lane.gpu else ()),
                *(gpu.LIBRARY_PATH if spec.lane.gpu and isolated else ()),
            ],
            "PYTHONPATH": [
                *at("/opt/harness", "hook"),
                *at("/opt/paddle", packages),
            ],
            # As the user base, the wheels come after the standard library, and Paddle finds them.
            "PYTHONUSERBASE": at("/opt/site", ""),
            "PADDLE_HOME": at("/opt/paddle", ""),
            "QEMU_LD_PREFIX": at("/opt/guest", ""),
            # glibc's own backtrace at a fatal signal, for Lite, which prints none.
            "LD_PRELOAD": ["libSegFault.so"] if isolated and "/" in self._placed else [],
            "PADDLE_REPRO_AFTER_IMPORT": [spec.source.after_import],
        }
        return {name: ":".join(paths) for name, paths in lists.items() if any(paths)} | {
            "HOME": TEMP,
            "LANG": "C.UTF-8" if spec.platform.startswith("linux") else "en_US.UTF-8",
            "PADDLE_REPRO_MODULE": spec.lane.module,
            "PYTHONDONTWRITEBYTECODE": "1",
            "PYTHONHASHSEED": "0",
            "PYTHONUNBUFFERED": "1",
            "SEGFAULT_SIGNALS": "segv abrt fpe ill bus",
            "USER": "repro",
        }
