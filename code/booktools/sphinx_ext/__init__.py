"""The Sphinx extension, which renders pages and calls the stages of the pipeline."""
