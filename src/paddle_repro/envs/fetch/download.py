"""Files as streams that are checked against their hash, with retries."""

import contextlib
import hashlib
import os
import re
import threading
from collections.abc import Callable, Iterator
from functools import cached_property
from importlib.metadata import version
from pathlib import Path
from typing import TypeVar
from urllib.parse import unquote, urlsplit

import pypi_simple
import requests
import tenacity
import urllib3
from packaging.utils import canonicalize_name

from paddle_repro.cases.matrix import is_url, without_secrets
from paddle_repro.envs.cache.cache import Interrupted
from paddle_repro.envs.fetch import mirrors
from paddle_repro.envs.progress import BuildProgress
from paddle_repro.envs.resolve.locks import Span
from paddle_repro.errors import BadInput, SetupFailed

T = TypeVar("T")
_CHUNK = 256 << 10
_ATTEMPTS = 3
_RANGE_REFUSED = (400, 403, 416, 501)
_CUT = "the download was cut off, or stalled"
_HINT = "Check the network and your index or mirror settings, then run it again."


class Corrupt(Exception):
    """A transfer broke off, or its bytes are not the ones that were asked for."""


class BadRanges(Exception):
    """The server ignores requests for ranges, or keeps answering them wrongly."""


class Downloader:
    def __init__(self, progress: BuildProgress, cancelled: threading.Event) -> None:
        self._progress = progress
        self._cancelled = cancelled
        self._logins: dict[tuple[str, ...], tuple[str, str]] = {}
        self._fingerprints: dict[str, str] = {}
        self._pages: dict[str, list[pypi_simple.DistributionPackage]] = {}

    @cached_property
    def _session(self) -> requests.Session:
        cancelled = self._cancelled

        class Retry(urllib3.Retry):
            def sleep(self, response: urllib3.BaseHTTPResponse | None = None) -> None:
                """urllib3's own would sit out hours of Retry-After, deaf to Ctrl-C."""
                asked = self.get_retry_after(response) if response else None
                if cancelled.wait(min(asked or self.get_backoff_time(), _timeout())):
                    raise Interrupted("interrupted")

        retry = Retry(_ATTEMPTS, backoff_factor=0.3, status_forcelist=(429, 500, 502, 503, 504))
        session = requests.Session()
        # Some mirrors block the one that requests would send.
        session.headers["User-Agent"] = f"paddle-repro/{version('paddle-repro')}"
        for scheme in ("http://", "https://"):
            session.mount(scheme, requests.adapters.HTTPAdapter(max_retries=retry, pool_maxsize=32))
        return session

    def files_of(self, project: str, index: str = "") -> list[pypi_simple.DistributionPackage]:
        project = canonicalize_name(project)
        url = f"{(index or mirrors.index_url()).rstrip('/')}/{project}/"
        if url not in self._pages:
            reply = self._get(url, headers={"Accept": pypi_simple.ACCEPT_JSON_PREFERRED})
            try:
                self._pages[url] = pypi_simple.ProjectPage.from_response(reply, project).packages
            except (ValueError, pypi_simple.UnsupportedRepoVersionError):
                raise SetupFailed(f"{without_secrets(url)} is not a package index", _HINT) from None
        return self._pages[url]

    def listed(self, project: str, name: str) -> pypi_simple.DistributionPackage:
        for file in self.files_of(project):
            if file.filename == name:
                return file
        hint = "If you have a copy, pass --wheel FILE; a mirror may still have one."
        raise SetupFailed(f"the package index no longer has {name}", hint)

    def fingerprint(self, url: str) -> str:
        """Changes when the URL leads to another file. It is asked for once in a run."""
        if url not in self._fingerprints:
            with self._get(url, {"Accept-Encoding": "identity"}, stream=True) as reply:
                marks = [reply.headers.get(name, "") for name in ("ETag", "Last-Modified")]
            self._fingerprints[url] = " ".join(marks).strip() or self.hash_of(url)
        return self._fingerprints[url]

    def hash_of(self, url: str) -> str:
        return self.save(url, "", Path(os.devnull))

    def read(
        self,
        location: str,
        sha256: str,
        consume: Callable[[Iterator[bytes]], T],
        span: Span | None = None,
    ) -> T:
        """Feed a URL or a path to `consume`, whose result counts only if the hash is right.

        With a `span`, it gets just those ranges, one after the other, and the hash is theirs.
        """

        def attempt() -> T:
            chunks = self._checked(location, sha256, span)
            result = consume(chunks)
            for _ in chunks:  # the hash is checked at the end, which `consume` may not have reached
                pass
            return result

        attempts = tenacity.Retrying(
            retry=tenacity.retry_if_exception_type(Corrupt),
            stop=tenacity.stop_after_attempt(_ATTEMPTS if is_url(location) else 1),
            wait=tenacity.wait_exponential(0.3),
            reraise=True,
        )
        try:
            return attempts(attempt)
        except Corrupt as error:
            if span:
                raise BadRanges from None
            hint = _HINT if is_url(location) else "Check the file, and the hash that is pinned."
            raise SetupFailed(f"{file_name(location)}: {error}", hint) from None

    def save(self, location: str, sha256: str, path: Path) -> str:
        """Copy to `path`, and give the hash. An empty `sha256` takes whatever comes."""

        def write(chunks: Iterator[bytes]) -> str:
            found = hashlib.sha256()
            with path.open("wb") as file:
                for chunk in chunks:
                    file.write(chunk)
                    if not sha256:
                        found.update(chunk)
            return sha256 or found.hexdigest()

        return self.read(location, sha256, write)

    def _checked(self, location: str, sha256: str, span: Span | None) -> Iterator[bytes]:
        found, done, name = hashlib.sha256(), 0, file_name(location)
        chunks: Iterator[tuple[bytes, int | None]]
        if span:
            what = "parts" if span.file else file_name(span.member) or "small files"
            name, size = f"{what} of {name}", span.packed_size
            chunks = ((c, size) for part in span.ranges for c, _ in self._remote(location, *part))
        else:
            chunks = self._remote(location) if is_url(location) else _local(location)
        try:
            for chunk, total in chunks:
                if self._cancelled.is_set():
                    raise Interrupted("interrupted")
                found.update(chunk)
                done += len(chunk)
                self._progress.downloading(name, done, total)
                yield chunk
        finally:
            self._progress.downloading(name, done, done)
        if sha256 and found.hexdigest() != sha256.lower():
            raise Corrupt(f"its sha256 is {found.hexdigest()}, but {sha256} is pinned")

    def _remote(
        self, url: str, first: int = 0, last: int | None = None
    ) -> Iterator[tuple[bytes, int | None]]:
        """A transfer that breaks off goes on from where it was, for as long as it gains ground."""
        at, total = first, last
        while True:
            began, headers = at, {"Accept-Encoding": "identity"}
            if ranged := bool(at or last):
                headers["Range"] = f"bytes={at}-{last - 1 if last else ''}"
            with self._get(url, headers, stream=True) as reply:
                if ranged and reply.status_code != 206:
                    raise BadRanges if last else Corrupt(_CUT)
                total = total or int(reply.headers.get("Content-Length", 0)) or None
                with contextlib.suppress(requests.RequestException):
                    for chunk in reply.iter_content(_CHUNK):
                        at += len(chunk)
                        yield chunk, total
                    if not last or at >= last:
                        return
            if at == began:
                raise Corrupt(_CUT)

    def _get(self, url: str, headers: dict[str, str], stream: bool = False) -> requests.Response:
        shown, proxy, address = without_secrets(url), mirrors.proxy(), urlsplit(url)
        verify = mirrors.certificates() or True
        if {address.hostname, address.netloc.rpartition("@")[2]} & set(mirrors.trusted_hosts()):
            verify = False
            urllib3.disable_warnings(urllib3.exceptions.InsecureRequestWarning)
        # An index may link to its files by absolute URLs, which lack its password.
        origin = tuple(shown.split("/")[:3])
        if any(login := requests.utils.get_auth_from_url(url)):
            self._logins[origin] = login
        auth = self._logins.get(origin)
        try:
            reply = self._session.get(
                url,
                headers=headers,
                stream=stream,
                timeout=_timeout(),
                verify=verify,
                auth=auth,
                proxies=dict.fromkeys(("http", "https"), proxy) if proxy else None,
            )
        except requests.RequestException as error:
            cause = getattr(error.args[0] if error.args else None, "reason", error)
            text = re.sub(r"<[^>]*>[:,] |\w+\(host=[^)]*\): ", "", str(cause))
            raise Interrupted(f"can't download {shown}: {text}", _HINT) from None
        if not reply.ok and not ("Range" in headers and reply.status_code in _RANGE_REFUSED):
            raise SetupFailed(f"can't download {shown}: HTTP {reply.status_code}", _HINT)
        return reply


def file_name(location: str) -> str:
    return unquote(location.partition("?")[0]).rpartition("/")[2]


def _timeout() -> float:
    text = os.environ.get("PADDLE_REPRO_HTTP_TIMEOUT") or "60"
    if not re.fullmatch(r"0*[1-9]\d{0,5}(\.\d*)?", text):
        raise BadInput(f'PADDLE_REPRO_HTTP_TIMEOUT is "{text}"', "Give it seconds, such as 60.")
    return float(text)


def _local(path: str) -> Iterator[tuple[bytes, int | None]]:
    try:
        with Path(path).open("rb") as file:
            total = os.fstat(file.fileno()).st_size
            yield from ((chunk, total) for chunk in iter(lambda: file.read(_CHUNK), b""))
    except OSError as error:
        raise SetupFailed(f"{path}: {error.strerror}", "Check the path.") from None
