"""Calls a bot's function as a request of the library's says. The command's loader uses this too."""

from __future__ import annotations

import importlib
import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any
    Message = dict[str, Any]

SYSTEM_PATH = sys.path[:]
INSTALLED = (os.path.dirname(os.__file__), *(path for path in sys.path if path.endswith("-packages")))


def standard(name: str) -> Any:
    """A module of the standard library, whatever the bot's folder holds."""
    if name in sys.modules:
        return sys.modules[name]
    own_path, sys.path = sys.path, SYSTEM_PATH
    try:
        return importlib.import_module(name)
    finally:
        sys.path = own_path


def is_own(file: str | None) -> bool:
    return bool(file) and os.path.isabs(str(file)) and not str(file).startswith(INSTALLED)


class Record(dict):  # type: ignore[type-arg]
    """Kaggle's observations answer to both obs.board and obs["board"]."""

    def __getattr__(self, name: str) -> Any:
        if name not in self:
            raise AttributeError(name)
        return self[name]


def contained(cells: Any, container: str) -> Any:
    if container.startswith("keyed"):
        return {key if container == "keyed" else str(key): cell for key, cell in enumerate(cells, 1)}
    if container in ("numpy", "int8", "float"):
        return standard("numpy").array(cells, dtype=None if container == "numpy" else container)
    return tuple(cells) if container else cells


def fill(board: Any, cells: Any) -> bool:
    """Copies a board into the bot's own, so that every other name for that sees it too."""
    if isinstance(board, (str, tuple)) or type(board) is not type(cells) or len(board) != len(cells):
        return False
    for key in cells if isinstance(cells, dict) else range(len(cells)):
        if not isinstance(cells[key], list) or not fill(board[key], cells[key]):
            board[key] = cells[key]
    return True


class Model:
    """A model of Stable-Baselines3's, or its `predict`, as a function of one board.

    A bare model plays its likeliest move. `predict` samples as it always does, unless a `functools.partial` binds
    `deterministic`.
    """

    def __init__(self, model: Any, predict: Any, keywords: dict[str, Any]) -> None:
        self.model, self.predict, self.keywords = model, predict, keywords
        self.takes_mask = "action_masks" in standard("inspect").signature(predict).parameters

    @staticmethod
    def of(bot: Any) -> Model | None:
        """None for any other kind of bot."""
        predict, keywords = (bot.func, bot.keywords) if type(bot).__name__ == "partial" else (bot, {})
        if getattr(predict, "__name__", "") != "predict":
            predict, keywords = getattr(predict, "predict", None), {"deterministic": True}
        model = getattr(predict, "__self__", None)
        is_model = (hasattr(model, "observation_space")
                    and "deterministic" in standard("inspect").signature(predict).parameters)
        return Model(model, predict, keywords) if is_model else None

    def __call__(self, board: Any) -> Any:
        observation = standard("numpy").asarray(board).reshape(self.model.observation_space.shape)
        mask = {"action_masks": observation.ravel() == 0} if self.takes_mask else {}
        return self.predict(observation, **self.keywords, **mask)[0]

    def describe(self) -> Message:
        if hasattr(getattr(self.model, "policy", self.model), "lstm_actor"):
            return {"error": "a recurrent model's move depends on its state, so it cannot be asked about one position",
                    "cause": "setup"}
        sizes = getattr(self.model.observation_space, "nvec", None)
        description: Message = {"signature": "(board)", "numpy": True}
        if sizes is not None and sizes.ndim == 1 and (sizes == 3).all():
            description["observed_cells"] = len(sizes)
        return description


class Caller:
    """`fields` are the names that a move's parts may have, with commas between."""

    def __init__(self, scope: dict[str, Any], fields: str) -> None:
        self.scope, self.fields = scope, fields.split(",")
        self.function: Any = None
        self.name = ""
        # What the function is an attribute of. If that is a class whose objects we must make, it is both.
        self.owner: Any = None
        self.made_class: Any = None
        self.objects: dict[str, Any] = {}

    def plain(self, value: Any, depth: int = 0) -> Any:
        """As much of a value as JSON can carry and a move could need."""
        if type(value) is int and -99 < value < 99:
            return value
        # Stable-Baselines3's `predict` gives an array for its action, and None for the state of its network.
        if type(value) is tuple and len(value) == 2 and value[1] is None and type(value[0]).__name__ == "ndarray":
            value = value[0]
        value = getattr(value, "_value_", value)
        if hasattr(value, "tolist"):
            value = value.tolist()
        if value is None or (isinstance(value, (int, float)) and abs(value) < 1e9):
            return value
        if depth < 3 and isinstance(value, (list, tuple)):
            return [self.plain(item, depth + 1) for item in value[:70]]
        fields = value if isinstance(value, dict) else {
            name: getattr(value, name) for name in self.fields if not callable(getattr(value, name, id))}
        if depth < 3 and fields:
            return {str(key): self.plain(item, depth + 1) for key, item in list(fields.items())[:70]}
        return str(value)[:200]

    def peek(self, code: str) -> Message:
        try:
            holder = self.owner
            if self.made_class and code.startswith("self."):
                holder = self.made_class(*["X"] * needed_arguments(self.made_class.__init__))
            value = eval(code, {**self.scope, "self": holder})
        except Exception:
            return {"error": "there is no such thing"}
        return self.shown(value)

    def shown(self, value: Any) -> Message:
        keys = "str" if isinstance(value, dict) and "1" in value else ""
        return {"value": self.plain(value), "type": f"numpy {value.dtype}" if hasattr(value, "dtype") else keys}

    def value_of(self, value: Any, board: Any = None) -> Any:
        if isinstance(value, list):
            return [self.value_of(item) for item in value]
        if not isinstance(value, dict):
            return value
        if "$" in value:
            return eval(value["$"], self.scope)
        if "$int8" in value:
            return contained(value["$int8"], "int8")
        return board if "$board" in value else Record({key: self.value_of(item) for key, item in value.items()})

    def assign(self, variable: str, value: Any, holder: Any) -> Any:
        """Returns what the variable holds afterwards."""
        owner, _, name = variable.rpartition(".")
        holder = eval(owner, self.scope) if owner not in ("", "self") else holder
        current = self.scope.get(name) if name == variable else getattr(holder, name, None)
        if hasattr(current, "__len__") and fill(current, value):
            return current
        self.scope.update({name: value}) if name == variable else setattr(holder, name, value)
        return value

    def call(self, request: Message, holds_code: bool) -> Message:
        cells = self.value_of(request["board"]) if holds_code else request["board"]
        board = contained(cells, request.get("container", ""))
        function, holder = self.function, self.owner
        if self.made_class:
            given = request.get("new", [])
            key = repr(given)
            if key not in self.objects or "$board" in key:
                self.objects[key] = invoke(self.made_class, [self.value_of(value, board) for value in given])
            holder = self.objects[key]
            function = getattr(holder, self.name)
        for variable, value in request.get("set", {}).items():
            held = self.assign(variable, self.value_of(value, board), holder)
            board = held if value == {"$board": None} else board
        arguments = [self.value_of(value, board) for value in request.get("args", ())]
        if "track_board" not in request:
            return {"value": self.plain(invoke(function, arguments))}
        before = self.plain(board)
        try:
            value = invoke(function, arguments)
        except SystemExit as ending:
            # A program may end as soon as it has made its winning move.
            if ending.code or self.plain(board) == before:
                raise
            value = None
        return {"value": self.plain(value), "boards": [[before, self.plain(board)]]}


def needed_arguments(method: Any) -> int:
    code = getattr(method, "__code__", None)
    return int(code.co_argcount) - 1 - len(method.__defaults__ or ()) if code else 0


def signature_of(function: Any, skip_self: bool) -> str:
    """With each default as code, or as `?` where that cannot be."""
    if function is object.__init__:
        return "()"
    written = []
    for each in list(standard("inspect").signature(function).parameters.values())[skip_self:]:
        default = repr(each.default) if isinstance(each.default, (int, float, str, type(None))) else "?"
        stars = {each.VAR_POSITIONAL: "*", each.VAR_KEYWORD: "**"}.get(each.kind, "")
        written.append(stars + each.name + ("" if each.default is each.empty else f"={default}"))
    return f"({', '.join(written)})"


def finished(value: Any) -> Any:
    return standard("asyncio").run(value) if hasattr(value, "cr_await") else value


def invoke(function: Any, arguments: list[Any]) -> Any:
    """The last of the arguments go to any parameters that can only be named."""
    code = getattr(function, "__code__", None)
    if not code or not code.co_kwonlyargcount:
        return finished(function(*arguments))
    unnamed = code.co_argcount - hasattr(function, "__self__")
    named = dict(zip(code.co_varnames[code.co_argcount:], arguments[unnamed:]))
    return finished(function(*arguments[:unnamed], **named))
