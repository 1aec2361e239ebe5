"""Every patch or undocumented name of Sphinx, MyST-NB, sphinx-exercise and pybtex.

tests/tools/sphinx_ext/test_compat.py has a test for each assumption made here.
"""
