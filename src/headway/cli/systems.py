"""The systems that `headway train` knows by name, and which command runs which."""

from pathlib import Path
from typing import Any

from headway import systems
from headway.cli.team import ensemble
from headway.errors import require, require_choice

PARSERS = [name.replace(" ", "-") for name in systems.PARSERS if name != "annotated pcfg"]
SYSTEMS = [*PARSERS, *systems.LEARNERS, "ensemble", "best-chunker", "encoder-chunker"]


def constructor_of(name: str) -> Any:
    """What makes a system's model. Its arguments are the settings that `--set` takes."""
    require_choice("SYSTEM", name, SYSTEMS)
    return ensemble if name == "ensemble" else systems.model_class(name.replace("-", " "))


def load_as(role: str, file: str) -> Any:
    """The model in a file, or else the ready one of that name: a "parser" or a "chunker"."""
    from headway import ready
    from headway.storage import load

    require(file, "MODEL is empty: name a file from headway train, or a ready model")
    if not Path(file).is_file() and (name := ready.spelling_of(file)) and Path(file).name == file:
        fitting = ready.PARSERS if role == "parser" else ready.CHUNKERS
        require(name in fitting, f"{file} is not a {role}: the ready ones are {', '.join(fitting)}")
        return ready.english(name)
    model = load(file)
    found, advice = _role(model)
    require(found == role, f"{file} holds a {found} ({type(model).__name__}), not a {role}{advice}")
    return model


def _role(model: object) -> tuple[str, str]:
    from nltk import ChunkParserI, ParserI, TaggerI

    if isinstance(model, ChunkParserI):  # first, since to NLTK a chunker is a kind of parser
        return "chunker", ": use headway chunk"
    if isinstance(model, ParserI):
        return "parser", ": use headway parse"
    return "tagger" if isinstance(model, TaggerI) else "model", ""
