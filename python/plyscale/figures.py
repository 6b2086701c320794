"""A report's figures."""

from dataclasses import dataclass, field
from pathlib import Path

from ._program import PathLike
from .errors import BadInput


@dataclass(frozen=True)
class Figure:
    """One figure of a report, in its three formats. A notebook shows it."""

    name: str
    svg: bytes = field(repr=False)
    pdf: bytes = field(repr=False)
    png: bytes = field(repr=False)

    def save(self, path: PathLike) -> None:
        """Writes it in the format that the extension names."""
        formats = {".svg": self.svg, ".pdf": self.pdf, ".png": self.png}
        content = formats.get(Path(path).suffix.lower())
        if content is None:
            raise BadInput(f"{path} must end in .svg, .pdf or .png")
        Path(path).expanduser().write_bytes(content)

    def _repr_svg_(self) -> str:
        return self.svg.decode()

    def _repr_png_(self) -> bytes:
        return self.png
