import json
import re


def prose(path):
    text = path.read_text(encoding="utf-8")
    if path.suffix == ".ipynb":
        return "\n".join(
            "".join(cell["source"]) for cell in json.loads(text)["cells"] if cell["cell_type"] == "markdown"
        )
    return re.sub(r"```.*?```|`[^`\n]*\]\([^`\n]*`", "", text, flags=re.DOTALL)


def anchors(path):
    return {
        re.sub(r"[^\w -]", "", title).lower().replace(" ", "-") for title in re.findall(r"^#+ (.*)", prose(path), re.M)
    }


def test_every_link_leads_somewhere(root):
    pages, broken = [*root.glob("*.md"), *root.glob("docs/*.md"), *root.glob("notebooks/[0-9][0-9]-*.ipynb")], []
    for page in pages:
        for name, anchor in re.findall(r"\]\((?!\w+://)([^)#]*)#?([^)]*)\)", prose(page)):
            target = page.parent / name if name else page
            if not target.exists() or (anchor and anchor not in anchors(target)):
                broken.append(f"{page.name}: {name}#{anchor}")
    assert broken == []


def test_every_page_and_notebook_is_listed(root):
    assert [
        page.name for page in root.glob("docs/*.md") if f"(docs/{page.name})" not in prose(root / "README.md")
    ] == []
    first, *others = sorted(root.glob("notebooks/[0-9][0-9]-*.ipynb"))
    assert [notebook.name for notebook in others if f"({notebook.name})" not in prose(first)] == []
