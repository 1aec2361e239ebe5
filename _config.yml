title: Machine Learning, Line by Line
author: The authors of Machine Learning, Line by Line
copyright: ""

# Colab and Binder open notebooks from this repository's gh-pages branch.
# On GitHub Actions, leaving it empty means the repository being built.
repository:
  url: ""

# booktools builds these pages anyway. Should it not be loaded, as when `sphinx:` is written twice,
# the build fails here instead of publishing their sources, solutions and all.
exclude_patterns: ["book/**"]

execute:
  timeout: 60 # seconds that one cell may run

bibtex_bibfiles: [book/reference/references.bib]

parse:
  myst_enable_extensions: [amsmath, colon_fence, deflist, dollarmath, linkify, substitution]

latex:
  use_jupyterbook_latex: false

sphinx:
  local_extensions:
    booktools: code
  config:
    hide_solutions: false # true withholds every solution: see docs/teaching.md
    book_footer: >-
      The text of Machine Learning, Line by Line is licensed CC BY 4.0 by its authors, and the code
      under the MIT license.
    book_redirects: # former pages, and those that replace them
      code/mlbook/supervised/autodiff: code/mlbook/nn/autograd
      code/mlbook/supervised/trees: code/mlbook/supervised/recursive_tree
    bibtex_reference_style: author_year
    bibtex_default_style: plain
    myst_linkify_fuzzy_links: false
    # booktools loads what it needs, which leaves out the stock theme and its scripts.
    extensions: [booktools]
