"""Each chapter's own drawings."""
