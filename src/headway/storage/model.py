"""What every model shares: settings in the constructor, `fit`, `save` and `load`."""

import inspect
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from functools import cache, partial
from importlib import import_module
from os import PathLike
from pathlib import Path
from typing import Any, ClassVar, Self

from headway.errors import HeadwayError, require, require_choice
from headway.progress import notice
from headway.storage import archive
from headway.storage.left_out import LeftOut

State = dict[str, Any]
"""What a model learned: JSON data, in which a value may also be an array or another model."""

# The only classes that a file may name, by the package that exports them.
CLASSES = {
    "headway.tagging": ["Tagger", "EncoderTagger"],
    "headway.parsing": ["PCFG", "Model1", "Model2", "Model3"],
    "headway.chunking": [
        *("Baseline", "IGTree", "C50", "IB1IG", "MaxEnt", "LSOMMBL"),
        *("ALLiS", "Aleph", "FST", "LSCG", "MDL", "NestedNP"),
    ],
    "headway.combining": [
        *("Ensemble", "ParserChunker", "Majority", "TotPrecision", "TagPrecision"),
        *("PrecisionRecall", "TagPair", "StackedIB1IG", "StackedIGTree", "BestN", "BestMethod"),
    ],
    "headway.best": ["BestChunker", "BestParser"],
    "headway.best.chunking.encoded": ["EncoderChunker"],
    "headway.best.parsing.span_parser": ["SpanParser"],
    "headway.best.chunking.member": ["RichMaxEnt"],
}
_PACKAGES = {name: package for package, names in CLASSES.items() for name in names}
STANDING_IN = ", as a stand-in"  # ends the name of a corpus that takes another's place
_PLAIN = {str, int, float}  # most of a model, and not worth a call each


class Model:
    """A subclass keeps each constructor argument under its own name, and sets `fitted` in `fit`.

    Assigning to a setting is like giving it to the constructor. After training it is refused,
    unless the setting needs no training of its own.
    """

    fitted = False
    trained_on: Mapping[str, int] = {}
    """How many sentences it learned from, by corpus. Any others count under the empty name."""
    _OF_SEARCH: ClassVar[set[str]] = set()
    """The settings that are read afresh at each prediction."""
    _is_copied = False
    """Is it a setting of a trained model, which has trained a copy of it?"""

    def __setattr__(self, name: str, value: Any) -> None:
        kind: type = type(self)
        if name == "fitted":
            for inner in _models_in(map(vars(self).get, _settable(kind))):
                inner._is_copied = value and is_ours(type(inner)) and not inner.fitted
        if name in vars(self) and name in _settable(kind):
            self._assign(name, value)
        else:
            super().__setattr__(name, value)

    def _assign(self, name: str, value: Any) -> None:
        """Change a setting that a constructor has set."""
        ours, kind = _constructors(type(self))[0], type(self).__name__
        settings = {setting: getattr(self, setting, None) for setting in ours._defaults()}
        require(name in settings, f"{name} is not a setting of {kind}, so it cannot be changed")
        fresh = object.__new__(type(self))
        ours.__init__(fresh, **settings | {name: value})  # checks it, and builds what follows it
        value = vars(fresh)[name]
        if value == settings[name]:
            return
        advice = f"to change {name}, train the model that holds this {kind} anew"
        require(not self._is_copied, advice)
        vars(self).update(self._trained_with(name, value) if self.fitted else vars(fresh))

    def _trained_with(self, name: str, value: Any) -> dict[str, Any]:
        """The attributes that change with a setting of a trained model."""
        require(
            name in self._OF_SEARCH,
            f"this {type(self).__name__} is trained already, so to change {name}, train a new "
            f"one: model.clone({name}=...).fit(...)",
        )
        return {name: value}

    def settings(self) -> dict[str, Any]:
        """The constructor's arguments."""
        return {name: getattr(self, name) for name in self._defaults()}

    def clone(self, **changes: Any) -> Self:
        """An untrained model with the same settings, apart from these."""
        return type(self)(**self.settings() | changes)

    def save(self, path: str | PathLike[str], *, examples: bool = False) -> None:
        """Write the trained model to one file, which `headway.load` reads.

        The training sentences, which may be licensed, are left out unless `examples` is true.
        """
        require_choice("examples", examples, [False, True])
        self._require_fitted()
        archive.write(Path(path), _pack(self, examples))

    def about(self) -> str:
        """What this is and what it learned from, in a sentence."""
        parts = [
            f"{count:,} sentence{'s' * (count != 1)}" + f" ({name})" * bool(name)
            for name, count in self.trained_on.items()
        ]
        return f"{type(self).__name__}{', trained on ' * bool(parts)}{' and '.join(parts)}."

    def left_out(self) -> LeftOut | None:
        """If it was loaded from a file that lacked its examples, what stands for them."""
        return None

    def __repr__(self) -> str:
        defaults = self._defaults()
        changed = (f"{k}={v!r}" for k, v in self.settings().items() if v != defaults[k])
        return f"{type(self).__name__}({', '.join(changed)})"

    @classmethod
    def _defaults(cls) -> dict[str, Any]:
        return {name: p.default for name, p in inspect.signature(cls).parameters.items()}

    def _require_fitted(self) -> None:
        require(self.fitted, f"this {type(self).__name__} is not trained yet: call fit first")

    def corpora(self, data: list[Any]) -> dict[str, int]:
        """What `trained_on` is, after training on this data."""
        return sources(data)

    def _recalled(self, data: list[Any]) -> None:
        """Add whatever the cache's entry for this data may lack."""

    def _without_examples(self) -> Self:
        """A copy that predicts the same, with a `LeftOut` for any sentences that this holds."""
        return self

    def _state(self) -> State:
        """What `fit` learned. Its keys are part of the file format."""
        raise NotImplementedError

    def _restore(self, state: State) -> None:
        """Take back what `_state` gave, with lists where it had tuples."""
        raise NotImplementedError


def is_ours(code: Any) -> bool:
    """Is this one of Headway's own classes or functions, and not a student's?"""
    return code.__module__.startswith("headway.")


def _constructors(kind: type) -> list[type[Model]]:
    """Our classes that have a say in building a model, the nearest first."""
    models = (base for base in kind.__mro__ if issubclass(base, Model))
    return [base for base in models if is_ours(base) and "__init__" in vars(base)]


@cache
def _settable(kind: type) -> set[str]:
    """The arguments of those constructors. What a student's class adds is its own affair."""
    return {name for base in _constructors(kind) for name in base._defaults()}


def _models_in(values: Iterable[Any]) -> Iterator[Model]:
    """The models among some settings, and in their lists and dicts."""
    for value in values:
        if isinstance(value, Model):
            yield value
        elif isinstance(value, dict | list):
            yield from _models_in(value.values() if isinstance(value, dict) else value)


def sources(sentences: Iterable[object]) -> dict[str, int]:
    """A model's `trained_on`. The trees and sentences of the course's corpora know their corpus."""
    return dict(Counter(getattr(sentence, "corpus", "") for sentence in sentences))


def load(path: str | PathLike[str]) -> Any:
    """The model that was saved in a file."""
    model = read_model(path)
    if any(name.endswith(STANDING_IN) for name in model.trained_on):
        notice(f"{path} holds {model.about()} The real corpus was not at hand then.")
    return model


def read_model(path: str | PathLike[str]) -> Any:
    """`load`, with no notice."""
    content = archive.read(Path(path))
    try:
        model = _unpack(content)
    except (AttributeError, LookupError, TypeError, ValueError) as error:
        cause = error if isinstance(error, HeadwayError) else "it is damaged"
        raise HeadwayError(f"cannot load {path}: {cause}") from error
    require(isinstance(model, Model) and model.fitted, f"{path} holds no trained model")
    return model


def _pack(value: Any, examples: bool) -> Any:
    pack = partial(_pack, examples=examples)
    if isinstance(value, LeftOut):
        require(not examples, str(value))
        return {"$left out": [value.what, value.size]}
    if isinstance(value, Model):
        name = type(value).__name__
        require(
            name in _PACKAGES and type(value) is class_named(name),
            f"{name} cannot be saved: a model file holds no code, so only Headway's own classes",
        )
        value = value if examples else value._without_examples()
        state = value._state() | {"trained_on": dict(value.trained_on)} if value.fitted else None
        return {"$model": name, "settings": pack(value.settings()), "state": pack(state)}
    return _map_inside(pack, value)


def _unpack(value: Any) -> Any:
    if isinstance(value, dict) and isinstance(value.get("$left out"), list):
        return LeftOut(*value["$left out"])
    if isinstance(value, dict) and value.keys() == {"$model", "settings", "state"}:
        kind, settings = class_named(value["$model"]), _unpack(value["settings"])
        unknown = ", ".join(settings.keys() - kind._defaults().keys())
        require(not unknown, f"it was saved by a newer Headway, with the setting {unknown}")
        model = kind(**settings)
        if value["state"] is not None:
            model._restore(_unpack(value["state"]))
            model.trained_on, model.fitted = value["state"].get("trained_on", {}), True
        return model
    return _map_inside(_unpack, value)


def _map_inside(function: Any, value: Any) -> Any:
    if isinstance(value, dict):
        return {key: x if type(x) in _PLAIN else function(x) for key, x in value.items()}
    if isinstance(value, list | tuple):
        return [x if type(x) in _PLAIN else function(x) for x in value]
    return value


def class_named(name: str) -> type[Model]:
    """One of `CLASSES`."""
    require(name in _PACKAGES, f"it holds a {name}, which needs a newer Headway")
    return getattr(import_module(_PACKAGES[name]), name)
