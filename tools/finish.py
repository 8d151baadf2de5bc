"""After Quarto: offer each page's notebook for download, and put the gallery on the landing page."""

import re
import shutil
from pathlib import Path

SITE = Path("_docs")


def offer(notebook: Path) -> None:
    page = SITE / notebook.with_suffix(".html")
    link = f'<p><a download href="{notebook.name}">Download this notebook</a></p>'
    if page.exists() and link not in (html := page.read_text()):
        shutil.copy(notebook, SITE / notebook)
        page.write_text(
            re.sub(r'(?s)id="title-block-header".*?</header>', rf"\g<0>{link}", html, count=1)
        )


def card(page: Path) -> str:
    """A case study's title and first figure."""
    html = page.read_text()
    title = re.findall(r'<h1 class="title">(.*?)</h1>', html)[0]
    figure = re.findall(r'<img src="([^"]*_files/[^"]*)"', html)[0]
    return f'<a href="figures/{page.name}"><img src="figures/{figure}" alt="">{title}</a>'


if __name__ == "__main__":
    for notebook in Path("nbs").glob("*/*.ipynb"):
        offer(notebook)
    index, cards = SITE / "nbs/index.html", map(card, sorted(SITE.glob("nbs/figures/*.html")))
    gallery = f'<div class="gallery">{"".join(cards)}</div>'
    index.write_text(index.read_text().replace("<!-- gallery -->", gallery))
