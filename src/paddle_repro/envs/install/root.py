"""What a root file system needs besides its packages."""

from paddle_repro.envs.cache.tree import Tree
from paddle_repro.envs.machine import PLATFORMS, container_platform


def make_root(tree: Tree, platform: str) -> None:
    """Turn a prefix that is installed under usr/ into a root file system."""
    sysroot = f"{PLATFORMS[platform].arch}-conda-linux-gnu/sysroot"
    links = {
        "bin": "usr/bin",
        "lib": f"usr/{sysroot}/lib64",
        "lib64": f"usr/{sysroot}/lib64",
        "usr/lib64": "lib",
        "usr/lib/gconv": f"../{sysroot}/usr/lib64/gconv",
        "usr/lib/locale": f"../{sysroot}/usr/lib64/locale",
        "usr/bin/getconf": f"../{sysroot}/usr/bin/getconf",
        "usr/bin/ldd": f"../{sysroot}/usr/bin/ldd",
        "usr/bin/awk": "gawk",
        "usr/bin/sh": "bash",
    }
    for name, target in links.items():
        tree.symlink(name, target)
    tree.add("etc/passwd", b"root:x:0:0::/tmp:/bin/sh\nrepro:x:1000:1000::/tmp:/bin/sh\n")
    tree.add("etc/group", b"root:x:0:\nrepro:x:1000:\n")
    tree.add("etc/hosts", b"127.0.0.1 localhost repro\n")
    if platform == container_platform():  # QEMU would show a guest's /tmp in place of the real one
        (tree.root / "tmp").mkdir()
        (tree.root / "tmp").chmod(0o1777)
