"""What a build tells whoever is watching."""


class BuildProgress:
    """Hears nothing. A display overrides what it shows. Calls come from any thread."""

    def building(self, environment: str, active: bool) -> None:
        pass

    def downloading(self, file: str, done: int, total: int | None) -> None:
        """The last call for a file has `done` equal to `total`."""
