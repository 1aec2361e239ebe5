"""A tiny book that uses every feature."""

from support.temporary_book import format_cell, format_image_code

EXERCISES = '''\
import numpy as np

from mlbook.exercises.authoring import exercise


@exercise(cases=[(1,), (2,), (5,)], mistakes={"Twice, not once.": lambda n: n})
def double(n: int) -> int:
    """Return twice n."""
    return int(np.int64(n) * len(["PLANTED", "PLANTED"]))
'''
FIGURE_OPTIONS = (":tags: [remove-input]", ":name: pic", ":alt: A picture", ":caption: Seen.")
RICH_CHAPTER = f"""\
(start)=
## Words

A {{term}}`gap`, {{cite:t}}`tides`, {{numref}}`pic`, {{eq}}`sum`, {{ref}}`ex-double`,
and \\$5 or \\<b>.

```{{warning}}
Mind the *value* {{eval}}`"a_*b"`.
```

| a | b |
|---|---|
| $\\lvert x \\rvert$ | 2 |

$$
a + b
$$ (sum)

```{{region}} tools/table.py total
```

{format_cell("from tools.reading import numbers")}
```{{code-cell}}
:tags: [remove-cell]
scale = 2
unneeded = 3
assert total(numbers()), "CLAIMED"
```
{format_cell("print(scale * total(numbers()))")}
{format_cell(format_image_code(), *FIGURE_OPTIONS)}

:::{{choice}} pick
Pick one.
- [ ] Wrong
  > No.
- [x] Right
  > Indeed.
:::

:::{{sort}} place
Sort them.
- [Odd] One
  > It is odd.
- [Even] Two
  > It is even.
:::

:::{{steps}}
1. First step.
2. Second step.
3. Third step.
:::

::::{{exercise}} Doubling
:label: ex-double
Double it.
```{{coding}} mlbook/exercises/sums.py double
```
::::

::::{{solution}} ex-double
PLANTED words.
```{{coding-solution}} mlbook/exercises/sums.py double
```
```{{region}} tools/answers.py answer
```
{format_cell("from tools.helper import HINT")}
{format_cell(format_image_code("'PLANTED'"), ":alt: PLANTED")}
::::

```{{exercise}}
:label: ex-plain
Think.
```

```{{solution}} ex-plain
PLANTED thought.
```

```{{glossary}}
gap
  A space.
```

```{{bibliography}}
```
"""


def write_rich_book(book):
    """Write a chapter that uses every feature, with PLANTED in each kind of solution."""
    book.add_checker()
    book.write("code/mlbook/exercises/sums.py", EXERCISES)
    book.write("code/mlbook/exercises/of_a_dropped_chapter.py", EXERCISES)
    book.write("code/tools/__init__.py", "")
    book.write(
        "code/tools/table.py", "# region: total\ndef total(v):\n    return sum(v)\n# endregion\n"
    )
    book.write("code/tools/answers.py", "# region: answer\nprint('PLANTED')\n# endregion\n")
    book.write("code/tools/helper.py", "HINT = 'UNSHOWN'\n")
    book.write("code/tools/spare.py", "SPARE = 1\n")
    book.write("code/tools/numbers.txt", "20 1")
    reading = "import pkgutil\n\ndef numbers():\n    '''Read.'''\n"
    reading += "    return list(map(int, pkgutil.get_data('tools', 'numbers.txt').split()))\n"
    book.write("code/tools/reading.py", reading)
    book.chapter("one", RICH_CHAPTER)
    return book
