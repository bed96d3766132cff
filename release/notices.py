#!/usr/bin/env python3
"""Write NOTICES.txt: the licences of the crates that the program, the wheel and the page embed.

With --check, it fails if the file is out of date, and writes nothing.
"""

import json
import re
import subprocess
import sys
import textwrap
from collections import defaultdict
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
NOTICES = ROOT / "NOTICES.txt"
SHIPPED = ["laststone", "laststone-python", "laststone-wasm"]
TARGETS = [
    "x86_64-unknown-linux-gnu",
    "aarch64-unknown-linux-gnu",
    "x86_64-apple-darwin",
    "aarch64-apple-darwin",
    "x86_64-pc-windows-msvc",
    "wasm32-unknown-unknown",
]
LICENCE_FILE = re.compile(r"(licen[cs]e|copying|copyright|notice)(?!.*\.rs$)", re.IGNORECASE)
# Where the terms of the MIT, BSD and Apache licences begin, after the lines that differ by crate.
TERMS = re.compile(r"Permission is hereby granted|Redistribution and use|TERMS AND CONDITIONS")
UNSHIPPED_FOLDERS = {"tests", "examples", "benches"}
PREFACE = """\
Notices for laststone

laststone is under the MIT or the Apache-2.0 licence, at your choice. Its program, its Python wheel
and its page in one file each include some of the works below, and the Rust standard library, which
has the same two licences. Where a work offers MIT as one of several choices, that text is given.
"""


def cargo(*arguments: str) -> str:
    """What a cargo command prints."""
    command = ["cargo", *arguments, "--locked", "--quiet"]
    return subprocess.check_output(command, cwd=ROOT, encoding="utf-8")


def linked_packages() -> list[dict[str, Any]]:
    """The other people's crates whose code is in some build."""
    choice = [*(f"--package={it}" for it in SHIPPED), *(f"--target={it}" for it in TARGETS)]
    tree = cargo("tree", "--edges=normal,no-proc-macro", "--prefix=none", *choice)
    linked = {tuple(line.split()[:2]) for line in tree.splitlines()}
    packages = json.loads(cargo("metadata", "--format-version=1"))["packages"]
    return [it for it in packages if it["source"] and (it["name"], f"v{it['version']}") in linked]


def licences(package: dict[str, Any]) -> list[str]:
    """The texts that a crate ships, with those of its assets, such as a font."""
    folder = Path(package["manifest_path"]).parent
    files = [
        path
        for path in sorted(folder.rglob("*"))
        if path.is_file()
        and LICENCE_FILE.match(path.name)
        and UNSHIPPED_FOLDERS.isdisjoint(path.relative_to(folder).parts)
    ]
    offers_mit = "MIT" in re.split(r" OR |\s*/\s*", package["license"] or "")
    if offers_mit and any("MIT" in path.name.upper() for path in files):
        files = [
            path for path in files if path.parent != folder or "APACHE" not in path.name.upper()
        ]
    texts = [path.read_text(encoding="utf-8") for path in files]
    # The Boost licence asks for no notice in a compiled program.
    if texts or package["license"] == "BSL-1.0":
        return texts
    if not offers_mit:
        sys.exit(f"error: {package['name']} ships no text for its licence, {package['license']}")
    terms = (ROOT / "LICENSE-MIT").read_text(encoding="utf-8").partition("Permission is")
    owners = ", ".join(package["authors"]) or f"The {package['name']} authors"
    return [f"Copyright (c) {owners}\n\n{terms[1]}{terms[2]}"]


def notices() -> str:
    """Each licence's terms once, under the crates that have them and their copyright lines."""
    spelt: dict[str, str] = {}
    owners: dict[str, dict[str, None]] = defaultdict(dict)
    for package in sorted(linked_packages(), key=lambda it: (it["name"], it["version"])):
        for text in licences(package):
            start = found.start() if (found := TERMS.search(text[:1000])) else 0
            terms = " ".join(text[start:].split())
            spelt.setdefault(terms, "\n".join(map(str.rstrip, text[start:].strip().splitlines())))
            owner = " ".join([f"{package['name']}:", *text[:start].split()]).removesuffix(":")
            owners[terms][textwrap.fill(owner, 100, subsequent_indent="    ")] = None
    sections = ("\n".join(["", "=" * 100, *owners[it], "", spelt[it], ""]) for it in spelt)
    return PREFACE + "".join(sections)


if __name__ == "__main__":
    fresh = notices()
    if sys.argv[1:] != ["--check"]:
        part = NOTICES.with_suffix(".part")
        part.write_text(fresh, encoding="utf-8", newline="\n")
        part.replace(NOTICES)
    elif NOTICES.read_text(encoding="utf-8") != fresh:
        sys.exit("error: NOTICES.txt is out of date; run release/notices.py")
