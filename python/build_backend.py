"""How pip builds the package (PEP 517): CMake makes the files, and this packs them as a wheel.

Debian 12 has no backend for CMake, and one that needs nothing also works where PyPI is out of reach.
"""

import base64
import hashlib
import os
import re
import shlex
import subprocess
import sys
import sysconfig
import tomllib
import zipfile
from pathlib import Path
from tempfile import TemporaryDirectory

PROJECT = tomllib.loads(Path("pyproject.toml").read_text())["project"]
VERSION = re.findall(r"project\(plyscale VERSION (\S+)", Path("CMakeLists.txt").read_text())[0]
PYTHON = f"cp{sys.version_info.major}{sys.version_info.minor}"
TAG = f"{PYTHON}-{PYTHON}{sys.abiflags}-{re.sub('[-.]', '_', sysconfig.get_platform())}"
INFO = f"plyscale-{VERSION}.dist-info"


def build_package(build: Path, prefix: Path) -> None:
    options = ["-DPLYSCALE_TESTS=OFF", "-DPLYSCALE_PYTHON_PACKAGE=ON"]
    options += [f"-DPython_EXECUTABLE={sys.executable}"]
    options += shlex.split(os.environ.get("CMAKE_ARGS", ""))
    cores = os.environ.get("CMAKE_BUILD_PARALLEL_LEVEL") or str(len(os.sched_getaffinity(0)))
    for arguments in (
        ["-B", str(build), *options],
        ["--build", str(build), "--parallel", cores, "--target", "python_package"],
        ["--install", str(build), "--component", "python", "--strip", "--prefix", str(prefix)],
    ):
        subprocess.run(["cmake", *arguments], check=True)


def write_metadata(folder: Path) -> None:
    fields = ["Metadata-Version: 2.1", "Name: plyscale", f"Version: {VERSION}"]
    fields += [f"Summary: {PROJECT['description']}", "License: MIT"]
    fields += [f"Requires-Python: {PROJECT['requires-python']}"]
    fields += [f"Requires-Dist: {each}" for each in PROJECT["dependencies"]]
    folder.mkdir()
    for name, lines in {
        "METADATA": fields,
        "WHEEL": [
            "Wheel-Version: 1.0",
            "Generator: plyscale",
            "Root-Is-Purelib: false",
            f"Tag: {TAG}",
        ],
        "entry_points.txt": ["[console_scripts]", "plyscale = plyscale.__main__:main"],
        "LICENSE": Path("LICENSE").read_text().splitlines(),
    }.items():
        (folder / name).write_text("\n".join(lines) + "\n")


def pack(prefix: Path, wheel: Path) -> None:
    record = ""
    with zipfile.ZipFile(wheel, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        for file in sorted(filter(Path.is_file, prefix.rglob("*"))):
            name = file.relative_to(prefix)
            digest = base64.urlsafe_b64encode(hashlib.sha256(file.read_bytes()).digest())
            record += f"{name},sha256={digest.decode().rstrip('=')},{file.stat().st_size}\n"
            archive.write(file, name)
        archive.writestr(f"{INFO}/RECORD", f"{record}{INFO}/RECORD,,\n")


def prepare_metadata_for_build_wheel(
    metadata_directory: str, config_settings: object = None
) -> str:
    """Lets pip find a missing dependency before the build, which takes minutes."""
    write_metadata(Path(metadata_directory, INFO))
    return INFO


def build_wheel(
    wheel_directory: str, config_settings: object = None, metadata_directory: object = None
) -> str:
    name = f"plyscale-{VERSION}-{TAG}.whl"
    # As deep in the checkout as build/, so that the two can share ccache's results.
    with TemporaryDirectory(prefix="build-wheel-", dir=Path.cwd()) as build:
        prefix = Path(build, "wheel")
        build_package(Path(build), prefix)
        write_metadata(prefix / INFO)
        pack(prefix, Path(wheel_directory, name))
    return name
