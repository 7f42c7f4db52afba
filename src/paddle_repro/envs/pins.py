"""Everything that an environment is made of, known before any of it is built."""

import msgspec
from msgspec.structs import replace

from paddle_repro.envs import machine
from paddle_repro.envs.layers import Layers
from paddle_repro.envs.resolve.locks import Lock
from paddle_repro.envs.sources.origin import Supply
from paddle_repro.envs.spec import EnvSpec
from paddle_repro.model.digest import digest

QEMU = "qemu-execve-aarch64"
# Paddle runs sh, cat, grep, ldd and awk at import; without grep it decides that there is no AVX.
_SHELL_TOOLS = ("bash", "coreutils", "grep", "gawk", "sed")
# For the opencv wheels that 1.x and 2.0 import.
_GRAPHICS = ("libgl", "libglib", "xorg-libsm", "xorg-libxext", "xorg-libxrender")
_CUDA = ("cudatoolkit", "cudnn")


class Pins(msgspec.Struct, frozen=True):
    spec: EnvSpec
    python: str
    conda: dict[str, tuple[Lock, str]]  # with its platform, by the folder that it is seen at
    supply: Supply
    variant: Lock | None  # the release's wheels with the user's, where that makes a difference
    digest: str  # of all that could change a result

    @property
    def artifact(self) -> str:
        """The wheel, archive, folder or image that Paddle comes from."""
        return self.supply.artifact

    @property
    def packages(self) -> dict[str, str]:
        """The version of each wheel."""
        lock = self.variant or self.supply.lock
        files = lock.files if lock and self.spec.is_wheel else ()
        return {file.project: file.version for file in files}

    @property
    def dependencies(self) -> dict[str, str]:
        """The same without the wheel under test, which a lock lists first."""
        others = list(self.packages.items())[1:]
        return {name: version for name, version in others if name not in self.spec.own_projects}


def pin(spec: EnvSpec, python: str, supply: Supply, added: Lock | None, layers: Layers) -> Pins:
    variant = None
    if supply.lock and added and added.files:
        release, *others = supply.lock.files
        files = {file.project: file for file in (*others, *added.files)}
        own = (release.project, *spec.own_projects)  # a lock of format 1 may hold another Paddle
        others = [file for project, file in files.items() if project not in own]
        variant = replace(supply.lock, files=(release, *others))
    lock = variant or supply.lock
    if lock and any(file.file.startswith("nvidia_cuda_runtime") for file in lock.files):
        # The wheel brings its own CUDA, which one from conda-forge would hide.
        rest = tuple(p for p in spec.source.packages if not p.startswith(_CUDA))
        spec = replace(spec, source=replace(spec.source, packages=rest))
    conda = pin_conda(spec, python, layers)
    settings = (spec.lane.env, spec.lane.leave_out, spec.source.after_import, spec.has_gpu)
    packages = {at: (found.without_spans, platform) for at, (found, platform) in conda.items()}
    identity = digest(packages, lock and lock.files, supply.image, supply.state, settings)
    return Pins(spec, python, conda, supply, variant, identity)


def pin_conda(spec: EnvSpec, python: str, layers: Layers) -> dict[str, tuple[Lock, str]]:
    return {
        folder: (layers.conda_lock(specs, platform, left_out_of(folder, spec)), platform)
        for folder, (specs, platform) in _conda_specs(spec, python).items()
        if specs
    }


def left_out_of(folder: str, spec: EnvSpec) -> tuple[str, ...]:
    """The lane's patterns are for what its sources need, and not for what a user adds."""
    return spec.lane.leave_out if folder == "/opt/system" else ()


def _conda_specs(spec: EnvSpec, python: str) -> dict[str, tuple[tuple[str, ...], str]]:
    native = machine.container_platform() if spec.emulated else spec.platform
    tools = _SHELL_TOOLS + _GRAPHICS if native.startswith("linux") else ()
    userland = (*_interpreter(python, native), *tools, *spec.lane.packages)
    emulator = (QEMU,) if spec.emulated else ()
    return {
        "/": (userland if spec.origin.needs_userland else (), native),
        "/opt/system": (spec.source.packages + emulator, native),
        "/opt/guest": (_interpreter(python, spec.platform) if spec.emulated else (), spec.platform),
        "/opt/packages": (spec.packages, native),
    }


def _interpreter(python: str, platform: str) -> tuple[str, ...]:
    # glibc 2.28: Paddle 2.0 to 2.3 use the private symbol _dl_sym, which 2.34 removed.
    glibc = (f"sysroot_{machine.PLATFORMS[platform].conda}=2.28", "libgomp", "libstdcxx")
    return (f"python={python}", *(glibc if platform.startswith("linux") else ()))
