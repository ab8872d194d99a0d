"""Calls a bot's function as a request from the library describes. The protocol is in bots/function/loader.hpp.

The package uses this for callables. The command runs it as plain text, as the first part of its Python loader, so it
imports nothing of the package and nothing that is slow.
"""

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


def standard_module(name: str) -> Any:
    """Imports a module of the standard library, even if the bot's folder has a file of the same name."""
    if name in sys.modules:
        return sys.modules[name]
    own_path, sys.path = sys.path, SYSTEM_PATH
    try:
        return importlib.import_module(name)
    finally:
        sys.path = own_path


def is_own(file: str | None) -> bool:
    """Whether the file is the user's own code, and not part of Python or of an installed package."""
    return bool(file) and os.path.isabs(str(file)) and not str(file).startswith(INSTALLED)


class Record(dict):  # type: ignore[type-arg]
    """Kaggle's observations answer to both obs.board and obs["board"]."""

    def __getattr__(self, name: str) -> Any:
        if name not in self:
            raise AttributeError(name)
        return self[name]


def in_container(cells: Any, container: str) -> Any:
    """Turns a JSON list into the type of board that the request names."""
    if container.startswith("keyed"):
        return {key if container == "keyed" else str(key): cell for key, cell in enumerate(cells, 1)}
    if container in ("numpy", "int8", "float"):
        return standard_module("numpy").array(cells, dtype=None if container == "numpy" else container)
    return tuple(cells) if container else cells


def fill(board: Any, cells: Any) -> bool:
    """Copies `cells` into the bot's own board, so that every other name for that board sees them too.

    Returns False, and changes nothing, if the board is immutable or of another type or size.
    """
    if isinstance(board, (str, tuple)) or type(board) is not type(cells) or len(board) != len(cells):
        return False
    for key in cells if isinstance(cells, dict) else range(len(cells)):
        if not isinstance(cells[key], list) or not fill(board[key], cells[key]):
            board[key] = cells[key]
    return True


class Model:
    """A model of Stable-Baselines3, or its `predict`, as a function of one board.

    A bare model plays its likeliest move. `predict` samples as it always does, unless a `functools.partial` binds
    `deterministic`.
    """

    def __init__(self, model: Any, predict: Any, keywords: dict[str, Any]) -> None:
        self.model, self.predict, self.keywords = model, predict, keywords
        self.takes_mask = "action_masks" in standard_module("inspect").signature(predict).parameters

    @staticmethod
    def of(bot: Any) -> Model | None:
        """Wraps `bot` if it is such a model or its `predict`, and returns None otherwise."""
        predict, keywords = (bot.func, bot.keywords) if type(bot).__name__ == "partial" else (bot, {})
        if getattr(predict, "__name__", "") != "predict":
            predict, keywords = getattr(predict, "predict", None), {"deterministic": True}
        model = getattr(predict, "__self__", None)
        is_model = (hasattr(model, "observation_space")
                    and "deterministic" in standard_module("inspect").signature(predict).parameters)
        return Model(model, predict, keywords) if is_model else None

    def __call__(self, board: Any) -> Any:
        observation = standard_module("numpy").asarray(board).reshape(self.model.observation_space.shape)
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
    """Answers calls to one function. `scope` is its globals, and `fields` is the library's `move_field_names()`."""

    def __init__(self, scope: dict[str, Any], fields: str) -> None:
        self.scope, self.fields = scope, fields.split(",")
        self.function: Any = None
        self.name = ""
        # `owner` is the module, class or object that has the function as an attribute. If the function is a method that
        # needs an object, `made_class` is that class too, and `objects` holds those made, by their arguments.
        self.owner: Any = None
        self.made_class: Any = None
        self.objects: dict[str, Any] = {}

    def plain(self, value: Any, depth: int = 0) -> Any:
        """Converts a value for JSON. Anything longer or deeper than a move or a board could be is cut short."""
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
        """Evaluates `code` in the bot's scope. For `self.board`, it makes an object to look at."""
        try:
            holder = self.owner
            if self.made_class and code.startswith("self."):
                holder = self.made_class(*["X"] * needed_arguments(self.made_class.__init__))
            value = eval(code, {**self.scope, "self": holder})
        except Exception:
            return {"error": "there is no such thing"}
        return self.peek_reply(value)

    def peek_reply(self, value: Any) -> Message:
        keys = "str" if isinstance(value, dict) and "1" in value else ""
        return {"value": self.plain(value), "type": f"numpy {value.dtype}" if hasattr(value, "dtype") else keys}

    def value_of(self, value: Any, board: Any = None) -> Any:
        """Replaces the placeholders in an argument: "$" is code, "$int8" an array, and "$board" the board."""
        if isinstance(value, list):
            return [self.value_of(item) for item in value]
        if not isinstance(value, dict):
            return value
        if "$" in value:
            return eval(value["$"], self.scope)
        if "$int8" in value:
            return in_container(value["$int8"], "int8")
        return board if "$board" in value else Record({key: self.value_of(item) for key, item in value.items()})

    def assign(self, variable: str, value: Any, holder: Any) -> Any:
        """Sets a global, or a field of `holder`, and returns what it then holds. A board is filled in place."""
        owner, _, name = variable.rpartition(".")
        holder = eval(owner, self.scope) if owner not in ("", "self") else holder
        current = self.scope.get(name) if name == variable else getattr(holder, name, None)
        if hasattr(current, "__len__") and fill(current, value):
            return current
        self.scope.update({name: value}) if name == variable else setattr(holder, name, value)
        return value

    def call(self, request: Message, holds_code: bool) -> Message:
        """Makes one call. Unless `holds_code`, the board is known to have no placeholders and is not searched."""
        cells = self.value_of(request["board"]) if holds_code else request["board"]
        board = in_container(cells, request.get("container", ""))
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
    """The parameters as text, such as `(board, depth=0)`. A default that is not a plain constant is written `?`."""
    if function is object.__init__:
        return "()"
    written = []
    for each in list(standard_module("inspect").signature(function).parameters.values())[skip_self:]:
        default = repr(each.default) if isinstance(each.default, (int, float, str, type(None))) else "?"
        stars = {each.VAR_POSITIONAL: "*", each.VAR_KEYWORD: "**"}.get(each.kind, "")
        written.append(stars + each.name + ("" if each.default is each.empty else f"={default}"))
    return f"({', '.join(written)})"


def awaited(value: Any) -> Any:
    """The result of an `async` function, or any other value as it is."""
    return standard_module("asyncio").run(value) if hasattr(value, "cr_await") else value


def invoke(function: Any, arguments: list[Any]) -> Any:
    """Calls the function. If it has keyword-only parameters, they receive the last of the arguments."""
    code = getattr(function, "__code__", None)
    if not code or not code.co_kwonlyargcount:
        return awaited(function(*arguments))
    unnamed = code.co_argcount - hasattr(function, "__self__")
    named = dict(zip(code.co_varnames[code.co_argcount:], arguments[unnamed:]))
    return awaited(function(*arguments[:unnamed], **named))
