"""Prolog's atoms, in which Aleph writes its clauses and MDL its grammar."""


def atom(text: str) -> str:
    """Any text as a quoted Prolog atom."""
    return "'" + "".join(map(_quoted, text)) + "'"


def _quoted(character: str) -> str:
    if character in "\\'":
        return "\\" + character
    return character if character.isprintable() else f"\\x{ord(character):x}\\"
