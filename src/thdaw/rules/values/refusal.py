"""Saying no: a code with parameters, put into words at the edge."""

from typing import ClassVar

Param = str | int | tuple[str, ...]


class Refusal(ValueError):
    """The rules do not allow this now. Nothing has changed."""

    kind: ClassVar[str] = "illegal"

    def __init__(self, code: str, /, **params: Param) -> None:
        super().__init__(code)
        self.code = code
        self.params = params

    def __str__(self) -> str:
        details = ", ".join(f"{name}={value!r}" for name, value in self.params.items())
        return f"{self.code}: {details}" if details else self.code


class Forbidden(Refusal):
    """Another seat could do this, but not this one."""

    kind = "forbidden"


class Malformed(Refusal):
    """This would make no sense at any table."""

    kind = "malformed"
