"""HTML fragments, their templates, and the theme."""
