"""The four platforms, by conda-forge's names for them."""

from dataclasses import dataclass

PYTHON = "3.13"
MACOS = "12.0"


@dataclass(frozen=True, slots=True)
class Platform:
    name: str
    #: What uv calls it. This also sets the oldest Linux whose wheels are taken.
    triple: str
    #: For the zip's name, which people who are no programmers must choose by.
    label: str

    @property
    def is_windows(self) -> bool:
        return self.name.startswith("win")

    @property
    def is_linux(self) -> bool:
        return self.name.startswith("linux")

    @property
    def standard_library(self) -> str:
        return "Lib" if self.is_windows else f"lib/python{PYTHON}"


PLATFORMS = {
    each.name: each
    for each in (
        Platform("win-64", "x86_64-pc-windows-msvc", "windows"),
        Platform("linux-64", "x86_64-manylinux_2_28", "linux"),
        Platform("osx-arm64", "aarch64-apple-darwin", "mac-apple-silicon"),
        Platform("osx-64", "x86_64-apple-darwin", "mac-intel"),
    )
}
