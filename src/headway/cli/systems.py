"""The systems that `headway train` knows by name, and which command runs which."""

from importlib import import_module
from pathlib import Path
from typing import Any, NamedTuple

from headway.errors import require, require_choice


class System(NamedTuple):
    package: str
    name: str

    @property
    def is_parser(self) -> bool:
        return self.package == "parsing" or self.name == "BestParser"

    def model_class(self) -> Any:
        return getattr(import_module(f"headway.{self.package}"), self.name)


SYSTEMS = {
    "pcfg": System("parsing", "PCFG"),
    "model1": System("parsing", "Model1"),
    "model2": System("parsing", "Model2"),
    "model3": System("parsing", "Model3"),
    "best-parser": System("best", "BestParser"),
    "baseline": System("chunking", "Baseline"),
    "ib1ig": System("chunking", "IB1IG"),
    "lsommbl": System("chunking", "LSOMMBL"),
    "igtree": System("chunking", "IGTree"),
    "c50": System("chunking", "C50"),
    "fst": System("chunking", "FST"),
    "maxent": System("chunking", "MaxEnt"),
    "allis": System("chunking", "ALLiS"),
    "aleph": System("chunking", "Aleph"),
    "lscg": System("chunking", "LSCG"),
    "mdl": System("chunking", "MDL"),
    "ensemble": System("cli.team", "ensemble"),
    "best-chunker": System("best", "BestChunker"),
}


def system_named(name: str) -> System:
    require_choice("SYSTEM", name, SYSTEMS)
    return SYSTEMS[name]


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
