import os
import shutil
import subprocess
import tempfile

import pytest
import support

os.environ.update(OMPI_ALLOW_RUN_AS_ROOT="1", OMPI_ALLOW_RUN_AS_ROOT_CONFIRM="1")


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    """Each test runs in an empty folder, and leaves no process behind."""
    monkeypatch.chdir(tmp_path)
    # Launchers that start together race to create OpenMPI's folder, whose path must be short.
    scratch = tempfile.mkdtemp(prefix="ply")
    monkeypatch.setenv("OMPI_MCA_orte_tmpdir_base", scratch)
    monkeypatch.setenv("PRTE_MCA_prte_tmpdir_base", scratch)  # OpenMPI 5
    yield
    while support.started:
        support.started.pop().kill_all()
    shutil.rmtree(scratch, ignore_errors=True)


@pytest.fixture
def small_disk(tmp_path):
    """A real file system of 2 MiB, and a function that remounts it with other options."""
    disk = tmp_path / "disk"
    disk.mkdir()
    mounted = subprocess.run(["mount", "-t", "tmpfs", "-o", "size=2m", "tmpfs", disk])
    if mounted.returncode != 0:
        pytest.skip("mounting a small file system needs root")
    yield (
        disk,
        lambda options: subprocess.run(["mount", "-o", f"remount,{options}", disk], check=True),
    )
    subprocess.run(["umount", "--lazy", disk], check=True)
