"""The text of a GitHub issue, through the API."""

import os
import re
from collections.abc import Iterator
from urllib.parse import urlsplit

import msgspec
import requests

from paddle_repro.errors import BadInput, SetupFailed

_PATH = re.compile(r"/(\w[\w.-]*/(?!\.+/)[\w.-]+)/(?:issues|pull)/(\d+)(?:/\w*)?", re.ASCII)
_COMMENT = re.compile(r"#issuecomment-(\d{1,20})$")
_SECONDS = 30
_PAGE = 100  # the most comments that GitHub gives at once
_MOST_PAGES = 25  # GitHub closes an issue to comments at 2,500
_BY_HAND = "Or save the report's text in a file, and name that."


class _User(msgspec.Struct):
    login: str


class _Post(msgspec.Struct):
    id: int = 0
    title: str = ""
    body: str | None = None
    user: _User | None = None
    comments: int = 0


class Issue(msgspec.Struct, frozen=True):
    url: str
    title: str
    text: str  # the post that the link names, then what its author added in comments


def fetch_issue(url: str) -> Issue:
    page, api, trusted = locate(url, os.environ.get("GITHUB_API_URL", ""))
    headers = {"Accept": "application/vnd.github+json"}
    if trusted and (token := os.environ.get("GITHUB_TOKEN", "").strip()):
        headers["Authorization"] = f"Bearer {token}"
    try:
        issue = msgspec.json.decode(_get(page, api, headers), type=_Post)
        comments = list(_comments(page, api, headers)) if issue.comments else []
    except msgspec.DecodeError:
        hint = f"Set GITHUB_API_URL to the server's API. {_BY_HAND}"
        raise SetupFailed(f"{page}: the answer is not a GitHub issue", hint) from None
    posts = [issue, *comments]
    if named := _COMMENT.search(url):
        start = next((at for at, post in enumerate(comments, 1) if post.id == int(named[1])), 0)
        if not start:
            hint = "Check the link, or leave out its # to read the whole issue."
            raise BadInput(f"{page}: has no comment {named[1]}", hint)
        page, posts = page + named[0], posts[start:]
    own = [post for post in posts if post.user == posts[0].user]
    return Issue(page, issue.title, "\n\n".join(_closed(post.body or "") for post in own))


def _comments(page: str, api: str, headers: dict[str, str]) -> Iterator[_Post]:
    for number in range(1, _MOST_PAGES + 1):
        query = f"per_page={_PAGE}" + (f"&page={number}" if number > 1 else "")
        posts = msgspec.json.decode(
            _get(page, f"{api}/comments?{query}", headers), type=list[_Post]
        )
        yield from posts
        if len(posts) < _PAGE:
            return


def _closed(body: str) -> str:
    """A code fence that a post leaves open ends with the post."""
    return body + "\n```" if len(re.findall(r"(?m)^[ \t]*+```[^`\n]*$", body)) % 2 else body


def locate(url: str, configured: str) -> tuple[str, str, bool]:
    """The issue's page, its place in the API, and whether that server may see the user's token."""
    try:
        parts = urlsplit(url)
    except ValueError:
        parts = urlsplit("")
    host = parts.netloc.rpartition("@")[2].lower()
    if not (host and (path := _PATH.fullmatch(parts.path))):
        hint = f"It looks like https://github.com/PaddlePaddle/Paddle/issues/1350. {_BY_HAND}"
        raise BadInput("that is not the URL of a GitHub issue", hint)
    is_github = host in ("github.com", "www.github.com")
    # GitHub Enterprise serves its API under /api/v3.
    own = "https://api.github.com" if is_github else f"{parts.scheme}://{host}/api/v3"
    api = f"{configured.rstrip('/') or own}/repos/{path[1]}/issues/{path[2]}"
    return f"{parts.scheme}://{host}{parts.path}", api, is_github or bool(configured)


def _get(page: str, url: str, headers: dict[str, str]) -> bytes:
    try:
        reply = requests.get(url, headers=headers, timeout=_SECONDS)
    except requests.RequestException as error:
        message = f"can't fetch {page} ({type(error).__name__})"
        raise SetupFailed(message, f"Check the network. {_BY_HAND}") from None
    if reply.status_code in (404, 410):
        raise BadInput(f"{page}: no such issue", "Check the URL. A private one needs GITHUB_TOKEN.")
    if not reply.ok:
        hint = f"A valid GITHUB_TOKEN raises the rate limit. {_BY_HAND}"
        raise SetupFailed(f"can't fetch {page}: HTTP {reply.status_code}", hint)
    return reply.content
