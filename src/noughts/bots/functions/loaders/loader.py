"""Loads a Python bot and answers calls to it. The protocol is in ../loader.hpp."""

import enum
import importlib.util
import inspect
import io
import json
import os
import sys
import traceback
import types
from typing import Any, Callable, Dict, NoReturn, Tuple

REPLIES = os.fdopen(4, "w", encoding="utf-8")
Message = Dict[str, Any]


def send(message: Message) -> None:
    REPLIES.write(json.dumps(message) + "\n")
    REPLIES.flush()


class NoKeyboard(io.StringIO):
    """Leaves at once, because a game loop might swallow an exception and ask again."""

    def readline(self, *_: Any) -> NoReturn:
        send({"error": "waited for input; move the game loop under: if __name__ == '__main__':"})
        os._exit(1)

    read = readline


class Record(Dict[str, Any]):
    """Kaggle's observations answer to both obs.board and obs["board"]."""

    def __getattr__(self, name: str) -> Any:
        if name not in self:
            raise AttributeError(name)
        return self[name]


def plain(value: Any, depth: int = 0) -> Any:
    """As much of a value as JSON can carry and a move could need."""
    if isinstance(value, enum.Enum):
        value = value.value
    if hasattr(value, "tolist"):
        value = value.tolist()
    if value is None or isinstance(value, bool) or (isinstance(value, (int, float)) and abs(value) < 1e9):
        return value
    if depth < 3 and isinstance(value, (list, tuple)):
        return [plain(item, depth + 1) for item in value[:70]]
    fields = value if isinstance(value, dict) else getattr(value, "__dict__", None)
    if depth < 3 and fields:
        return {str(key): plain(item, depth + 1) for key, item in list(fields.items())[:70]}
    return str(value)[:200]


def import_file(path: str) -> types.ModuleType:
    folder, file = os.path.split(path)
    os.chdir(folder)
    sys.path[0], sys.argv, sys.stdin, sys.dont_write_bytecode = folder, [path], NoKeyboard(), True
    name = file[:-3] if file[:-3] not in sys.modules else "noughts_bot"
    spec = importlib.util.spec_from_file_location(name, path)
    assert spec and spec.loader
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def find_function(module: types.ModuleType, entry: str) -> Tuple[Callable[..., Any], Message]:
    if not hasattr(module, entry.split(".")[0].rstrip("()")):
        known = ", ".join(name for name, value in vars(module).items() if inspect.isfunction(value))
        raise LookupError(f"the file has no {entry}; its functions are: {known or 'none'}")
    function = eval(entry, vars(module))
    least = most = 0
    for parameter in inspect.signature(function).parameters.values():
        if parameter.kind == parameter.VAR_POSITIONAL:
            most += 3
        elif parameter.kind in (parameter.POSITIONAL_ONLY, parameter.POSITIONAL_OR_KEYWORD):
            least, most = least + (parameter.default is parameter.empty), most + 1
    return function, {"least": least, "most": most, "numpy": "numpy" in sys.modules}


def argument(value: Any, shape: str) -> Any:
    if isinstance(value, dict):
        return Record(value)
    if isinstance(value, list) and shape == "keyed":
        return dict(enumerate(value, 1))
    if isinstance(value, list) and shape == "numpy":
        return sys.modules["numpy"].array(value)
    return value


def call(function: Callable[..., Any], request: Message) -> Message:
    args = [argument(value, request["shape"]) for value in request["args"]]
    value = function(*args)
    return {"value": plain(value), "board": plain(max(args, key=lambda arg: not isinstance(arg, (str, int))))}


def report(error: BaseException) -> None:
    frames = [frame for frame in traceback.extract_tb(error.__traceback__) if not frame.filename.startswith("<")]
    sys.stderr.write("".join(traceback.format_list(frames[-3:])))
    send({"error": f"raised {type(error).__name__}: {error}"[:1000]})


def main(path: str, entry: str, kind: str) -> None:
    hello: Message = {}
    try:
        module = import_file(path)
        if kind == "expression":
            code = compile(entry, "<expression>", "eval")
        else:
            function, hello = find_function(module, entry)
    except BaseException as error:
        return report(error)
    send(hello)
    for line in os.fdopen(3, encoding="utf-8"):
        request = json.loads(line)
        try:
            if kind == "expression":
                send({"value": plain(eval(code, {**vars(module), "bot": module, **request["names"]}))})
            else:
                send(call(function, request))
        except BaseException as error:
            report(error)


main(*sys.argv[1:])
