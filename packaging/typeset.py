"""Typeset every `TeX("...")` in the source into resources/formulas.json.

Typesetting takes longer than a frame and its library is slow to import, so the app ships the result.
"""

import ast
import json
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
OUTPUT = ROOT / "resources" / "formulas.json"


def formulas() -> list[str]:
    found = set()
    for path in (ROOT / "vcexplorer").rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Call) and getattr(node.func, "id", "") == "TeX":
                found.add(ast.literal_eval(node.args[0]))
    return sorted(found)


def main() -> None:
    import ziamath

    ziamath.config.svg2 = False  # Qt draws only fragments of SVG 2's symbols.
    ziamath.config.precision = 2
    pictures = {tex: ziamath.Latex(tex, size=20).svg() for tex in formulas()}
    OUTPUT.write_text(json.dumps(pictures, indent=0) + "\n", "utf-8")


if __name__ == "__main__":
    main()
