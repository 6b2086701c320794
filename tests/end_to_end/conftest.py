import os
import shutil
import subprocess
import tempfile

import pytest
import support

os.environ.update(OMPI_ALLOW_RUN_AS_ROOT="1", OMPI_ALLOW_RUN_AS_ROOT_CONFIRM="1")

# In CI, a test may skip only for want of shared reference files, or of the right to mount a disk.
EXCUSES_IN_CI = ("/shared", "mounting")


def refuse_skip_in_ci(report):
    if os.environ.get("CI") == "true" and report.skipped and not hasattr(report, "wasxfail"):
        _, _, reason = report.longrepr
        if not any(excuse in reason for excuse in EXCUSES_IN_CI):
            report.outcome, report.longrepr = "failed", f"This may not skip in CI. {reason}"


@pytest.hookimpl(hookwrapper=True)
def pytest_make_collect_report():
    refuse_skip_in_ci((yield).get_result())


@pytest.hookimpl(hookwrapper=True, tryfirst=True)
def pytest_runtest_makereport():
    refuse_skip_in_ci((yield).get_result())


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
def hdf5_may_leak(tmp_path_factory, monkeypatch):
    """The library leaks when a read or a write fails, which the sanitizer would hold against us."""
    file = tmp_path_factory.mktemp("sanitizer") / "suppressions"
    file.write_text((support.ROOT / "tests/known_leaks.txt").read_text() + "leak:libhdf5\n")
    monkeypatch.setenv("LSAN_OPTIONS", f"suppressions={file}:print_suppressions=0")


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


@pytest.fixture(scope="session")
def browser(tmp_path_factory):
    from browsing import KINDS  # Only the page's tests need Selenium.

    kind = KINDS[os.environ.get("PLYSCALE_BROWSER", "chromium")]
    if not all(map(shutil.which, kind.PROGRAMS)):
        pytest.skip(f"it needs {' and '.join(kind.PROGRAMS)} on PATH")
    started = kind(tmp_path_factory.mktemp("profile"))
    yield started
    started.driver.quit()


@pytest.fixture
def page(browser):
    yield browser
    browser.driver.get("about:blank")
    assert browser.faults() == []
