"""Reads the shape and the profile of each function from the IR that opt prints."""

import re
from collections import Counter
from dataclasses import dataclass, field

NAME = r'(?:[-\w.$]+|"[^"]*")'
CALL = re.compile(rf"\b(?:call|invoke) [^@%]*?(@{NAME}|%){NAME}?\(")


@dataclass
class Site:
    """A place that has a profile."""
    place: str
    is_ratio: bool  # Otherwise its numbers are counts.
    numbers: dict[object, int]  # By successor, or by the value that was seen.


@dataclass
class Function:
    # Each block's label without its digits, its calls and stores, and its successors.
    shape: list[tuple[str, list[str], list[int]]] = field(default_factory=list)
    # Functions of the same shape have the same keys for the same places.
    sites: dict[tuple[object, ...], Site] = field(default_factory=dict)


def blocks_of(body: str) -> dict[str, list[str]]:
    """The instructions of each block, the entry first."""
    # A switch and an invoke take several lines.
    body = re.sub(r"\n(    +|  (?=\]))", " ", body)
    blocks: dict[str, list[str]] = {}
    label = ""
    for line in body.splitlines():
        if found := re.match(f"({NAME}):", line):
            label = found[1]
        elif line.startswith("  "):
            blocks.setdefault(label, []).append(line.strip())
    return blocks


def successors(block: list[str]) -> list[str]:
    return re.findall(f"label %({NAME})", block[-1])


def effect(line: str) -> str:
    called = CALL.search(line)
    if called and not called[1].startswith("@llvm."):
        return called[1]
    return "store" * line.startswith("store ")


def read_function(head: str, body: str, nodes: dict[str, str]) -> Function:
    function = Function()
    seen: Counter[tuple[object, ...]] = Counter()

    def add(line: str, key: tuple[object, ...], place: str, ways: list[object]) -> None:
        seen[key] += 1
        attached = re.search(r"!prof (!\d+)", line)
        node = nodes.get(attached[1], "") if attached else ""
        values = [int(value) % (1 << int(bits))
                  for bits, value in re.findall(r"i(\d+) (-?\d+)", node)]
        numbers: Counter[object] = Counter()
        if '"VP"' in node:
            numbers["total"] = values[1]
            for target, count in zip(values[2::2], values[3::2]):
                numbers[target] += count
        elif "function_entry_count" in node:
            numbers["count"] = values[0]
        elif '"branch_weights"' in node and len(values) in (1, len(ways)):
            for way, value in zip(ways if len(values) > 1 else ["count"], values):
                numbers[way] += value
        if numbers:
            is_ratio = '"VP"' not in node and "count" not in numbers
            function.sites[*key, seen[key]] = Site(place, is_ratio, dict(numbers))

    add(head, ("entry",), "the entry count", [])
    blocks = blocks_of(body)
    # The order of a search from the entry does not depend on how the blocks are laid out.
    order = list(blocks)[:1]
    for label in order:
        order += [to for to in dict.fromkeys(successors(blocks[label])) if to not in order]
    for number, label in enumerate(order):
        block = blocks[label]
        targets = [order.index(to) for to in successors(block)]
        function.shape.append((re.sub(r"\d", "", label), [*filter(None, map(effect, block))],
                               targets))
        where = f"in %{label or 0}"
        for line in block:
            if called := CALL.search(line):
                add(line, (number, called[1]), f"the call of {called[1]} {where}", [*targets])
            elif select := re.search(r"= select .*?(i1 .*?)(, !|$)", line):
                operands = re.sub(r"%\d+", "%", select[1])
                add(line, (number, operands), f"a select {where}", [True, False])
            elif line is block[-1]:
                add(line, (number,), f"the {line.split()[0]} {where}", [*targets])
    return function


def read_module(text: str) -> dict[str, Function]:
    nodes = dict(re.findall(r"^(!\d+) = (.*)", text, re.MULTILINE))
    definitions = re.finditer(rf"^define [^@\n]*@({NAME})(.*)\n((?:.*\n)*?)\}}$", text,
                              re.MULTILINE)
    return {found[1]: read_function(found[2], found[3], nodes) for found in definitions}
