"""Builds that are wheels, and run on a Python of ours."""

import datetime
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from paddle_repro.cases.matrix import Lane, Source, is_url, without_secrets
from paddle_repro.envs.install.archive import fingerprint
from paddle_repro.envs.machine import platform_for
from paddle_repro.envs.resolve.locks import Lock
from paddle_repro.envs.sources.origin import Compiler, Origin, Supply
from paddle_repro.errors import BadInput
from paddle_repro.model.releases import order

if TYPE_CHECKING:
    from paddle_repro.envs.fetch.download import Downloader
    from paddle_repro.envs.layers import Layers
    from paddle_repro.envs.runtime_choice import Runtimes
    from paddle_repro.envs.spec import EnvSpec

_UPSTREAMS = {"paddlepaddle": "Paddle", "paddlepaddle-gpu": "Paddle", "paddlelite": "Paddle-Lite"}


class Offer(NamedTuple):
    release: str
    location: str
    sha256: str
    size: int = 0
    uploaded: datetime.date | None = None
    yanked: bool = False
    on_usual_index: bool = False


class Wheels(Origin):
    is_wheel = True
    seen_at = "/opt/site"

    def offers(self, downloader: "Downloader") -> dict[str, Offer]:
        """The wheels of every release, by name."""
        raise NotImplementedError

    def pin(self, spec: "EnvSpec", layers: "Layers", runtimes: "Runtimes") -> Supply:
        def resolve(request: str) -> Lock:
            from paddle_repro.envs.resolve.release import resolve_release

            offers = self.offers(layers.downloader()).items()
            offered = {name: o for name, o in offers if order(o.release) == order(spec.release)}
            with_spans = layers.locks.finds_spans and not self.is_own_build
            return resolve_release(spec, offered, layers.uv(spec), request, with_spans)

        lock = layers.release_lock(spec, resolve)
        return Supply(lock.files[0].file, lock)

    def install(
        self, spec: "EnvSpec", supply: Supply, layers: "Layers", start: Compiler, lease: ExitStack
    ) -> Path:
        assert supply.lock
        return layers.site(spec, supply.lock, start, lease)


class Distribution(Wheels):
    def __init__(self, source: Source) -> None:
        super().__init__(source)
        self.upstream = "" if source.index else _UPSTREAMS.get(source.distribution, "")

    def releases(self, lane: Lane, layers: "Layers") -> list[str]:
        from paddle_repro.envs.resolve.wheel_names import best_wheel

        pythons, platform = self.source.python or lane.python, platform_for(lane, self.source)
        offers = self.offers(layers.downloader()).items()
        usable = (o for name, o in offers if not o.yanked and best_wheel([name], pythons, platform))
        return list({offer.release for offer in usable})

    def quick(self, releases: Sequence[str]) -> tuple[str, ...]:
        return tuple(releases[-3:])  # a nightly index has hundreds

    def request(self, release: str, layers: "Layers") -> tuple[str, ...]:
        return (self.source.distribution, self.source.index, "", "", self.source.sha256)

    def offers(self, downloader: "Downloader") -> dict[str, Offer]:
        from paddle_repro.envs.resolve.wheel_names import release_of

        return {
            file.filename: Offer(
                release,
                file.url,
                file.digests.get("sha256", ""),
                file.size or 0,
                file.upload_time.date() if file.upload_time else None,
                file.is_yanked,
                on_usual_index=not self.source.index,
            )
            for file in downloader.files_of(self.source.distribution, self.source.index)
            if (release := release_of(file.filename))
        }


class Wheel(Wheels):
    """A URL, a file or a folder."""

    is_own_build = True

    def releases(self, lane: Lane, layers: "Layers") -> list[str]:
        return list(self._files().values())

    def request(self, release: str, layers: "Layers") -> tuple[str, ...]:
        location = self.source.wheel
        if not is_url(location):
            state = fingerprint(Path(location))
        elif self.source.releases or self.source.sha256:
            state = ""
        else:  # such as the `latest` build, which is another file tomorrow
            state = layers.downloader().fingerprint(location)
        return ("", "", location, state, self.source.sha256)

    def offers(self, downloader: "Downloader") -> dict[str, Offer]:
        from paddle_repro.envs.fetch.download import file_name

        return {
            file_name(location): Offer(release, location, self.source.sha256)
            for location, release in self._files().items()
        }

    def _files(self) -> dict[str, str]:
        """The release of each wheel, by its location."""
        from paddle_repro.envs.fetch.download import file_name
        from paddle_repro.envs.resolve.wheel_names import release_of

        location, path = self.source.wheel, Path(self.source.wheel)
        if not (is_url(location) or path.exists()):
            raise BadInput(f"{path}: no such file or folder", "Check the path of the wheel.")
        files = sorted(map(str, path.glob("*.whl"))) if path.is_dir() else [location]
        releases = {file: release for file in files if (release := release_of(file_name(file)))}
        if not releases:
            name = "paddlepaddle-3.3.1-cp311-cp311-linux_x86_64.whl"
            message = f"{without_secrets(location)}: no wheel there"
            raise BadInput(message, f"A wheel keeps its name, such as {name}.")
        if len(self.source.releases) == 1:
            return dict.fromkeys(releases, self.source.releases[0])
        # The mark keeps a user's build apart from the published release, in stores and baselines.
        return {file: r if "+" in r else f"{r}+local" for file, r in releases.items()}
