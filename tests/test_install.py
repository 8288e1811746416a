"""The product as users get it: installed far from the checkout."""

import json
import sys
import sysconfig
import venv
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from zipfile import ZipFile

import pytest
from processes import run
from talk import PLAN

ROOT = Path(__file__).resolve().parent.parent
MAPPED_FOLDERS = ("agents", "evals", "graph", "tools_server")


@pytest.fixture
def git(program: Callable[[str], str]) -> str:
    return program("git")


@pytest.fixture
def source(tmp_path: Path, git: str) -> Path:
    """A repository of the files that git would keep, as they stand now. Building litters its folder."""
    copy = tmp_path / "source"
    run(git, "init", "-q", copy, cwd=tmp_path)
    # The copy's own index is used, so that this works from an unpacked archive too.
    run(git, f"--git-dir={copy / '.git'}", f"--work-tree={ROOT}", "add", "--all", cwd=ROOT)
    run(git, "checkout-index", "--all", cwd=copy)
    author = ("-c", "user.name=test", "-c", "user.email=test@example.invalid", "-c", "commit.gpgsign=false")
    run(git, *author, "commit", "-q", "--no-verify", "-m", "Copy", cwd=copy)
    return copy


def install(requirement: str | Path, home: Path) -> Path:
    """The scripts folder of a new environment, which borrows this one's dependencies."""
    venv.create(home)
    paths = sysconfig.get_paths("venv", vars={"base": home, "platbase": home})
    # Python reads no .pth files in a folder that a .pth file names, so the editable install stays out.
    borrowed = "\n".join({sysconfig.get_path("purelib"), sysconfig.get_path("platlib")})
    (Path(paths["purelib"]) / "borrowed.pth").write_text(borrowed, encoding="utf-8")
    scripts = Path(paths["scripts"])
    offline = ("--no-deps", "--no-index", "--no-build-isolation", "--disable-pip-version-check")
    run(scripts / "python", "-m", "pip", "install", "--ignore-installed", *offline, requirement, cwd=home)
    origin = run(scripts / "python", "-c", "import guanjia.graph as g; print(g.__file__)", cwd=home)
    assert Path(origin.strip()).resolve().is_relative_to(home.resolve())
    return scripts


def assert_one_process_proposes_and_the_next_approves(scripts: Path, folder: Path) -> None:
    for name in MAPPED_FOLDERS:
        (folder / f"{name}.py").write_text("raise ImportError('a file of the user')", encoding="utf-8")
    proposed, approved = (
        json.loads(run(scripts / "guanjia", "say", text, "--json", "--data-dir", folder / "data", cwd=folder))
        for text in (PLAN, "好的")
    )
    assert (proposed["status"], proposed["pending"]["kind"]) == ("needs_approval", "plan")
    assert (approved["status"], approved["pending"]) == ("ok", None)
    assert approved["calls"]


def test_the_wheel_holds_every_file_and_works(source: Path, git: str, tmp_path: Path) -> None:
    for name in MAPPED_FOLDERS:  # as scripts/lint.py leaves them; Windows may refuse
        with suppress(OSError):
            (source / "guanjia" / name).symlink_to(Path("..") / name, target_is_directory=True)
    run(sys.executable, "-m", "build", "--no-isolation", "--outdir", tmp_path / "dist", source, cwd=tmp_path)
    (wheel,) = (tmp_path / "dist").glob("*.whl")
    tracked = run(git, "ls-files", "-z", "guanjia", *MAPPED_FOLDERS, cwd=source).strip("\0").split("\0")
    with ZipFile(wheel) as archive:
        packed = {name for name in archive.namelist() if ".dist-info/" not in name}
    assert packed == {name if name.startswith("guanjia/") else f"guanjia/{name}" for name in tracked}
    assert_one_process_proposes_and_the_next_approves(install(wheel, tmp_path / "venv"), tmp_path)


def test_an_install_from_a_git_url_works(source: Path, tmp_path: Path) -> None:
    scripts = install(f"git+{source.as_uri()}", tmp_path / "venv")
    assert_one_process_proposes_and_the_next_approves(scripts, tmp_path)
