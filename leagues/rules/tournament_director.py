"""Translating a points formula that was written for The Tournament Director."""

import re

# Its names that mean just what one of ours does, in lower case.
NAMES = {
    **dict.fromkeys(("n", "buyins", "numberofplayers"), "players"),
    **dict.fromkeys(("r", "rank"), "place"),
    **dict.fromkeys(("nh", "numberofhits"), "hits"),
    "totalbuyinsamount": "buy_in_money",
    "totalrebuysamount": "rebuy_money",
    "totaladdonsamount": "add_on_money",
}
_WORDS = NAMES | {"position": "(players - place + 1)", "log": "ln", "&&": " and ", "||": " or "}
_ASSIGN = re.compile(r"""\bassign ?\( ?["'“]([^\W\d]\w*)["'”] ?,""", re.IGNORECASE)
_WORD = re.compile(r"\b[^\W\d]\w*|&&|\|\|")


def wrote(formula: str) -> bool:
    return bool(_ASSIGN.search(" ".join(formula.split())))


def translate(formula: str) -> str:
    """Each `assign` becomes a step. A word that is not known stays, for the parser to name."""
    rest, steps, last = " ".join(formula.split()), list[tuple[str, str]](), ""
    # A step must not take over one of our names, which the translation may need.
    names: dict[str, str] = {}

    def reworded(text: str) -> str:
        words = _WORDS | names
        return " ".join(_WORD.sub(lambda word: words.get(word[0].lower(), word[0]), text).split())

    while (start := _ASSIGN.match(rest)) and (end := _closing_bracket(rest, start.end())):
        value, name = reworded(rest[start.end() : end]), start[1].lower()
        last = names[name] = f"own_{name}" if name in NAMES.values() else start[1]
        steps.append((last, value))
        rest = rest[end + 1 :].lstrip(" ;")
    result = reworded(rest) or names.get("points", last)
    if steps and result == last:
        result = steps.pop()[1]
    return "\n".join([*(f"let {name} = {value}" for name, value in steps), result])


def _closing_bracket(text: str, start: int) -> int | None:
    depth = 1
    for position in range(start, len(text)):
        depth += (text[position] == "(") - (text[position] == ")")
        if not depth:
            return position
    return None
