"""No internal link is broken, and none depends on the site being at the root of its host."""

import functools
import html
import posixpath
import re
from pathlib import Path
from urllib.parse import unquote, urlsplit

from support.book_fixtures import ROOT


def test_every_link_leads_to_a_file_and_an_id(site):
    @functools.cache
    def ids(file):
        return re.findall(r'\sid="([^"]*)"', file.read_text("utf-8"))

    broken = []
    for page in site.rglob("*.html"):
        assert len(ids(page)) == len(set(ids(page))), page
        text = page.read_text("utf-8")
        for address in re.findall(r'<[^<>]*\s(?:href|src|data-spec)="([^"]*)"', text):
            url = urlsplit(html.unescape(address))
            if url.scheme or page.name == "404.html":
                continue
            target = Path(posixpath.normpath(page.parent / unquote(url.path))) if url.path else page
            if not (target.is_relative_to(site) and target.is_file()) or (
                url.fragment and unquote(url.fragment) not in ids(target)
            ):
                broken.append((page.name, address))
    assert broken == []


def test_links_among_the_docs_lead_to_files():
    pages = [ROOT / "README.md", *ROOT.glob("docs/*.md")]
    links = [
        (p, link) for p in pages for link in re.findall(r"\]\(([^):#]+)[)#]", p.read_text("utf-8"))
    ]
    assert links and [link for page, link in links if not (page.parent / link).exists()] == []
