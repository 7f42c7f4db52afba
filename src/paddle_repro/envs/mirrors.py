"""Where the user's own tools would get packages from."""

import configparser
import os
import sys
from pathlib import Path

import platformdirs
import yaml


def index_url() -> str:
    """The package index, by the variables of uv and pip, and then by pip's files."""
    for variable in ("UV_DEFAULT_INDEX", "UV_INDEX_URL", "PIP_INDEX_URL"):
        if url := os.environ.get(variable):
            return url
    from pypi_simple import PYPI_SIMPLE_ENDPOINT

    return _pip_setting("index-url") or PYPI_SIMPLE_ENDPOINT


def certificates() -> str | None:
    variables = ("REQUESTS_CA_BUNDLE", "SSL_CERT_FILE", "PIP_CERT")
    return next(filter(None, map(os.environ.get, variables)), None) or _pip_setting("cert")


def channel_url() -> str:
    """conda-forge, by conda's variable, and then by its file."""
    from rattler import Channel

    condarc = Path(os.environ.get("CONDARC") or Path.home() / ".condarc")
    settings = yaml.safe_load(condarc.read_bytes()) or {} if condarc.is_file() else {}
    mirror = (
        os.environ.get("CONDA_CHANNEL_ALIAS")
        or (settings.get("custom_channels") or {}).get("conda-forge")
        or settings.get("channel_alias")
    )
    url = f"{mirror.rstrip('/')}/conda-forge" if mirror else Channel("conda-forge").base_url
    return url.rstrip("/")


def _pip_setting(key: str) -> str | None:
    folders = (Path("/etc"), Path.home() / ".pip", platformdirs.user_config_path("pip"), sys.prefix)
    files = [
        *(Path(folder, "pip.conf") for folder in folders),
        Path(os.getenv("PIP_CONFIG_FILE", "")),
    ]
    settings = configparser.RawConfigParser(strict=False)
    settings.read(files, encoding="utf-8")
    return settings.get("install", key, fallback=None) or settings.get("global", key, fallback=None)
