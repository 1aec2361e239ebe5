"""The syntax of the {choice} and {sort} directives."""

import re
import textwrap
from dataclasses import dataclass

ITEM = re.compile(
    r"(?P<prefix>[-*+] +\[(?P<mark>[^\]]*)\] +)(?:\{#(?P<id>[^{}]+)\} +)?(?P<text>.*)"
)
GROUP = re.compile(r"(?P<label>.*?)(?: +\{#(?P<id>[^{}]+)\})?")


@dataclass
class Item:
    """`- [mark] {#id} text`, then `> reply`. `offset` is its line index in the directive."""

    offset: int
    mark: str
    id: str | None
    text: str
    reply: str = ""


def parse_question(body: str) -> tuple[str, list[Item]]:
    """Return the prompt and the items of a directive's body."""
    prompt: list[str] = []
    items: list[Item] = []
    for offset, line in enumerate(textwrap.dedent(body).split("\n")):
        if match := ITEM.fullmatch(line):
            items.append(Item(offset, match["mark"].strip(), match["id"], match["text"].strip()))
        elif not items:
            prompt.append(line)
        elif line.lstrip().startswith(">") or items[-1].reply:
            items[-1].reply += line.strip().removeprefix(">").strip() + "\n"
        else:
            items[-1].text = f"{items[-1].text} {line.strip()}".strip()
    return "\n".join(prompt), items


def parse_groups(option: str, items: list[Item]) -> dict[str, str | None]:
    """Map each group's label to its id. Without the option, the sorted marks are the labels."""
    matches = [GROUP.fullmatch(group.strip()) for group in option.split(",") if group.strip()]
    groups = {match["label"]: match["id"] for match in matches if match}
    return groups or dict.fromkeys(sorted({item.mark for item in items if item.mark}))
