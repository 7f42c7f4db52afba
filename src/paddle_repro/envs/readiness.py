"""Whether this machine can run a lane, for `doctor`."""

from pathlib import Path

from paddle_repro.envs.archive import check_architecture, fingerprint
from paddle_repro.envs.environments import Environments
from paddle_repro.envs.target import Target
from paddle_repro.errors import Problem
from paddle_repro.spec.matrix import Lane


def lane_readiness(environments: Environments, lane: Lane) -> tuple[bool, str]:
    """Whether any of its releases can run, and what there is to say or to do."""
    try:
        releases = environments.catalog.sets(lane)["all"]
    except Problem as problem:
        return False, str(problem)
    targets = [environments.catalog.target(lane, release) for release in releases]
    obstacles = [_obstacle(environments, target) for target in targets]
    ready = [target for target, obstacle in zip(targets, obstacles, strict=True) if not obstacle]
    if not ready:
        return False, next(reversed(obstacles), "it has no releases")
    cached = sum(map(environments.is_cached, ready))
    notes = [f"{len(ready)} of {len(targets)} releases can run, {cached} cached."]
    notes += [f"The others: {obstacle}" for obstacle in obstacles if obstacle][:1]
    if lane.gpu and (obstacle := _obstacle(environments, ready[-1], needs_gpu=True)):
        notes.append(f"A repro with `device: gpu`: {obstacle}")
    return True, " ".join(notes)


def _obstacle(environments: Environments, target: Target, needs_gpu: bool = False) -> str:
    source = target.source
    try:
        target.check(environments.vendor, needs_gpu)
        environments.runtimes.choose(target)
        if source.image and not source.vendor:  # a vendor's image would be pulled
            environments.pin(target)
        if source.folder:
            fingerprint(Path(source.folder))
            check_architecture(Path(source.folder), target.platform, source.folder)
    except Problem as problem:
        return str(problem)
    return ""
