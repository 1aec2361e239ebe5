"""Reading the configuration, the table of contents and the pages."""
