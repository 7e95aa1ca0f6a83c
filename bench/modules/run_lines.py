"""Reads the options of the opt commands in a lit test. Nothing here runs a RUN line."""

import re
import shlex
from collections.abc import Iterator

# These name a file, or choose what opt prints.
LEFT_OUT = re.compile(r"%|^--?(S$|f$|disable-output|debug|stats|print|time-|pass-remarks|load"
                      r"|[\w-]*(file|output|path|dir|summary|dot|view)(name)?(=|$))")


def run_lines(text: str) -> Iterator[str]:
    """Each RUN line, joined and with the test's own substitutions made."""
    defined: dict[str, str] = {}
    line = ""
    for keyword, part in re.findall(r"\b(RUN|DEFINE|REDEFINE):(.*)", text):
        line += part.strip()
        if line.endswith("\\"):
            line = line[:-1] + " "
            continue
        if keyword == "RUN":
            # A substitution may use those that were defined before it.
            for name, value in reversed(defined.items()):
                line = line.replace(name, value)
            yield line
        else:
            name, _, value = line.partition("=")
            defined[name.strip()] = value.strip()
        line = ""


def opt_options(text: str) -> list[tuple[str, ...]]:
    """The options of each distinct opt command that reads the test itself."""
    commands = []
    for line in run_lines(text):
        lexer = shlex.shlex(line, posix=True, punctuation_chars="|;")
        lexer.whitespace_split = True
        try:
            words = list(lexer)
        except ValueError:
            continue
        words = words[:next((at for at, word in enumerate(words) if word in ("|", ";")), None)]
        if words[:1] != ["opt"] or not {"%s", "<%s"} & {*words}:
            continue
        options: list[str] = []
        for before, word in zip(words, words[1:]):
            if word.startswith("-") and word != "-":
                options.append(word)
            # A value may stand apart from its option.
            elif (before.startswith("-") and "=" not in before and options
                  and not re.match(r"%s$|\d?[<>]", word)):
                options[-1] += f"={word}"
        commands.append(tuple(option for option in options
                              if not LEFT_OUT.search(option) and not re.match("--?o(=|$)", option)))
    return list(dict.fromkeys(commands))
