"""Check a built site: every local link leads somewhere, and no page shows a path or an error."""

import re
import sys
from html import unescape
from pathlib import Path
from urllib.parse import unquote, urlsplit

NOISE = re.compile(r'cell-output-error|site-packages|["\s>]/(tmp|home|root)/')

if __name__ == "__main__":
    site, faults = Path(sys.argv[1]), []
    pages = sorted(site.rglob("*.html"))
    for page in pages:
        html = page.read_text()
        for link in re.findall(r'<(?:a|img|link|script)\b[^>]*?(?:href|src)="([^"]*)"', html):
            url = urlsplit(unescape(link))
            target = (site if url.path.startswith("/") else page.parent) / unquote(url.path).lstrip(
                "/"
            )
            if not url.scheme and not target.exists():
                faults.append(f"{page}: broken link {link}")
        if noise := NOISE.search(html.partition("<main")[2].partition("</main>")[0]):
            faults.append(f"{page}: shows {noise[0]}")
    print(f"Checked {len(pages)} pages.")
    sys.exit("\n".join(faults) or not pages)
