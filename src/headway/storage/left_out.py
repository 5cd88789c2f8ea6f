"""What stands in a loaded model for the training sentences that its file did not hold."""

from typing import Any, NoReturn

from headway.errors import HeadwayError


class LeftOut:
    """It knows what they were and how many. It is false, and any other use of it is an error."""

    def __init__(self, what: str, size: int) -> None:
        self.what, self.size = what, size

    def __str__(self) -> str:
        return (
            f"this model was saved without its {self.what}: to keep them, save the trained model "
            "with examples=True, or use headway train --examples"
        )

    def note(self) -> str:
        """The error, as a sentence."""
        return f"T{str(self)[1:]}."

    def __repr__(self) -> str:
        return f"<{self.size:,} {self.what}, not saved>"

    def __len__(self) -> int:
        return self.size

    def __bool__(self) -> bool:
        return False

    def refuse(self, *_: Any) -> NoReturn:
        raise HeadwayError(str(self))

    __iter__ = __getitem__ = refuse

    def __getattr__(self, name: str) -> NoReturn:
        if name.startswith("_"):  # as when `copy` or a notebook asks what it can do
            raise AttributeError(name)
        self.refuse()
