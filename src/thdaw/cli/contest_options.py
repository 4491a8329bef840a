"""The options that describe a Challenge, for `challenge` and `odds` alike."""

from typing import Annotated, Literal

from typer import Option

SuitOption = Annotated[str, Option("--suit", metavar="SUIT")]
CharacterOption = Annotated[str | None, Option("--character", metavar="CARD")]
CompromisedOption = Annotated[bool, Option("--compromised")]
DiamondsOption = Annotated[Literal["fatal", "miss"], Option("--compromised-diamonds")]
AbilityOption = Annotated[list[str] | None, Option("--ability", metavar="ID")]
