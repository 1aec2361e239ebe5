"""Everything in the site other than the HTML of a page."""
