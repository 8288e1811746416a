"""Run ruff, strict mypy and import-linter. Exits non-zero if any of them finds fault."""

import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
MAPPED_FOLDERS = ("agents", "evals", "graph", "tools_server")
CHECKS = (
    ("ruff", "check", "."),
    ("ruff", "format", "--check", "."),
    ("mypy",),
    ("mypy", "scripts"),
    ("lint-imports",),
)


def link_mapped_folders() -> None:
    """mypy and import-linter cannot follow the package mapping in pyproject.toml, but they follow links."""
    for name in MAPPED_FOLDERS:
        link = ROOT / "guanjia" / name
        if not link.is_symlink():
            link.symlink_to(Path("..") / name, target_is_directory=True)


def passes(tool: str, *arguments: str) -> bool:
    program = shutil.which(tool, path=sysconfig.get_path("scripts")) or tool
    return subprocess.run([program, *arguments], cwd=ROOT, check=False).returncode == 0


if __name__ == "__main__":
    link_mapped_folders()
    failed = [" ".join(check) for check in CHECKS if not passes(*check)]
    sys.exit(f"failed: {', '.join(failed)}" if failed else 0)
