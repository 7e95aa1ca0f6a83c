"""Changes to LLVM's source that name their spot by an anchor, and so quote little of it."""

import os
from dataclasses import dataclass

from lib.relink import Problem


@dataclass
class Edit:
    file: str  # Relative to LLVM's llvm folder.
    find: str
    replace: str
    after: str = ""  # Then the first `find` after this text is meant.
    through: str = ""  # Then all from `find` to the end of the next such text is replaced.

    def locate(self, text: str) -> tuple[int, int, str]:
        """The start and end of what changes in `text`, and what takes its place."""
        anchor = self.after or self.find
        if text.count(anchor) != 1:
            raise Problem(f"{anchor!r} stands {text.count(anchor)} times in {self.file}")
        start = self.following(text, self.find, text.index(anchor))
        end = self.following(text, self.through, start + len(self.find)) + len(self.through)
        # Two edits may share an anchor that they both keep.
        old, new = text[start:end], self.replace
        head = len(os.path.commonprefix([old, new]))
        tail = len(os.path.commonprefix([old[head:][::-1], new[head:][::-1]]))
        return start + head, end - tail, new[head:len(new) - tail]

    def following(self, text: str, wanted: str, start: int) -> int:
        at = text.find(wanted, start)
        if at < 0:
            raise Problem(f"{wanted!r} does not follow {self.after or self.find!r} in {self.file}")
        return at


def apply_edits(text: str, edits: list[Edit]) -> str:
    """Every anchor is looked up in the unchanged text. Equal edits count as one."""
    result, done = "", 0
    for start, end, new in sorted({edit.locate(text) for edit in edits}):
        if start < done:
            line = text.count("\n", 0, start) + 1
            raise Problem(f"two edits overlap at {edits[0].file}:{line}")
        result += text[done:start] + new
        done = end
    return result + text[done:]
