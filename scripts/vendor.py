"""Rebuild the page's `vendor/` folder from the npm registry. It needs `npm`; users of guanjia do not."""

import hashlib
import json
import re
import shutil
import subprocess
import sys
import tarfile
import tempfile
from dataclasses import dataclass
from pathlib import Path

VENDOR = Path(__file__).resolve().parent.parent / "guanjia" / "web" / "static" / "vendor"
ICONS = """
    arrow-right arrow-up bell book-open calendar-days calendar-off chart-pie check chevron-down chevron-left
    chevron-right info clock download file-text file-up flag graduation-cap languages log-out menu
    message-circle mic moon network notebook-pen paperclip pencil plus refresh-cw repeat search settings sparkles
    square sun trash undo-2 volume-2 wallet wrench x
"""


@dataclass(frozen=True)
class Package:
    name: str
    version: str
    sha256: str  # of its tarball
    files: tuple[str, ...]


PACKAGES = (
    Package(
        "preact",
        "11.3.0",
        "71d9220b2cab59f8c3a67dda7eca0329206a16b417cd50a1a06974a32bd09a71",
        ("LICENSE", "dist/preact.mjs", "hooks/dist/hooks.mjs"),
    ),
    Package(
        "htm",
        "3.1.1",
        "2425b9bee11409177bcabc7f32e319926fc6690c1701c0b257c88bdff2d5ba90",
        ("LICENSE", "dist/htm.mjs"),
    ),
    Package(
        "fullcalendar",
        "6.1.22",
        "44d3b853622df17902c2e1f34113ef40492a80e1ad2a6bd103683307a74c123d",
        ("LICENSE.md", "index.global.min.js"),
    ),
    Package(
        "chart.js",
        "4.6.3",
        "669713ee97fa3712f2d7442a69e2c5f63216bbd246e45ad7009c71f0364e6db9",
        ("LICENSE.md", "dist/chart.umd.min.js"),
    ),
    Package(
        "mind-elixir",
        "6.0.3",
        "52b0f1bfd689f43b92fd4625a23d4df9e73edc0c55aebca07ab5e5a3cc66feb7",
        ("LICENSE", "dist/MindElixirLite.js", "dist/MindElixirLite.css"),
    ),
    Package(
        "swagger-ui-dist",
        "5.36.0",
        "685a2b38b5d6eab2dbc096a8596db11cc7409cdb671d2e3bec8f9b017d0d566b",
        ("LICENSE", "NOTICE", "swagger-ui-bundle.js", "swagger-ui-bundle.js.LICENSE.txt", "swagger-ui.css"),
    ),
    Package(
        "lucide-static",
        "1.94.0",
        "87657154b89374c1d11842cfe2e86f128d5a0991ef28324e6442d8b1ec8fe124",
        ("LICENSE", "icon-nodes.json"),
    ),
)


def fetch(package: Package, folder: str) -> Path:
    command = [shutil.which("npm") or "npm", "pack", "--silent", f"{package.name}@{package.version}"]
    name = subprocess.run(command, cwd=folder, check=True, capture_output=True, text=True).stdout.split()[-1]
    tarball = Path(folder, name)
    if (digest := hashlib.sha256(tarball.read_bytes()).hexdigest()) != package.sha256:
        sys.exit(f"{name} has the SHA-256 {digest}, which is not the pinned one.")
    return tarball


def adapted(name: str, text: str) -> tuple[str, str]:
    """A file's name and text as the page loads it: with no source map, no import map, and only the icons in use."""
    if name == "icon-nodes.json":
        nodes = json.loads(text)
        return "icons.js", f"export default {json.dumps({icon: nodes[icon] for icon in ICONS.split()})};\n"
    text = re.sub(r"(?m)^/[/*]# sourceMappingURL=.*\n?", "", text)
    return name.replace(".mjs", ".js"), text.replace('from"preact"', 'from"./preact.js"')


def unpack(package: Package, tarball: Path) -> None:
    folder = VENDOR / package.name
    folder.mkdir(parents=True)
    with tarfile.open(tarball) as archive:
        for path in package.files:
            member = archive.extractfile(f"package/{path}")
            assert member, path
            name, text = adapted(Path(path).name, member.read().decode())
            (folder / name).write_bytes(text.encode())


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        tarballs = [fetch(package, scratch) for package in PACKAGES]
        shutil.rmtree(VENDOR, ignore_errors=True)
        for package, tarball in zip(PACKAGES, tarballs, strict=True):
            unpack(package, tarball)
