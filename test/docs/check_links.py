"""check_links.py SOURCE follows every link and anchor of the manual, and every mention of a page in the code."""
import re
import sys
from pathlib import Path

CODE_BLOCK = re.compile(r"^```.*?^```", re.M | re.S)


def prose(page):
    return CODE_BLOCK.sub("", page.read_text())


def anchors(page):
    """As GitHub makes them from headings."""
    headings = re.findall(r"^#+ (.*)", prose(page), re.M)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


def is_sound(origin, link):
    path, _, anchor = link.partition("#")
    target = origin.parent / path if path else origin
    return target.exists() and (not anchor or target.suffix == ".md" and anchor in anchors(target))


def main(source):
    pages = [*source.glob("*.md"), *source.glob("docs/**/*.md"), *source.glob("test/*.md")]
    links = [(page, link) for page in pages for link in re.findall(r"\]\(([^)]*)\)", prose(page)) if "://" not in link]
    faults = [f"{page}: {link}" for page, link in links if not is_sound(page, link)]
    for path in (path for folder in ("cmake", "lib", "test", "tools") for path in (source / folder).rglob("*")):
        text = path.read_text(errors="replace") if path.is_file() else ""
        faults += [f"{path}: {name}" for name in re.findall(r"docs/[\w-]+\.md", text) if not (source / name).exists()]
    linked = {(page.parent / link.partition("#")[0]).resolve() for page, link in links if page == source / "README.md"}
    faults += [f"README.md has no link to {page}" for page in source.glob("docs/*.md") if page not in linked]
    print(f"{len(links)} links", *faults, sep="\n")
    return 0 if links and not faults else 1


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]).resolve()))
