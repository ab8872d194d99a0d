"""Loads a Python bot and answers calls to it. The protocol is in ../loader.hpp.

A check starts this several times, so it imports slow modules only when it needs them.
"""

from __future__ import annotations

import __future__
import _ast
import importlib.machinery
import io
import json
import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import ModuleType
    from typing import Any, Callable, NoReturn
    Message = dict[str, Any]

PATH, ENTRY, KIND, ROOT, FIELDS = sys.argv[1:]
FOLDER = os.path.dirname(PATH)
SYSTEM_PATH = sys.path[:]
INSTALLED = (os.path.dirname(os.__file__), *(path for path in sys.path if path.endswith("-packages")))
DEFINITIONS = (_ast.FunctionDef, _ast.AsyncFunctionDef, _ast.ClassDef, _ast.Import, _ast.ImportFrom, _ast.Assign,
               _ast.AnnAssign)


class SetupError(Exception):
    """Something that the bot is not to blame for."""


def send(message: Message) -> None:
    line = json.dumps(message).encode() + b"\n"
    while line:
        line = line[os.write(4, line):]


def standard(name: str) -> Any:
    """A module of the standard library, whatever the bot's folder holds."""
    own_path, sys.path = sys.path, SYSTEM_PATH
    try:
        return importlib.import_module(name)
    finally:
        sys.path = own_path


def is_own(file: str | None) -> bool:
    return bool(file) and os.path.isabs(str(file)) and not str(file).startswith(INSTALLED)


def report(error: BaseException, loading: bool = False) -> None:
    frames = standard("traceback").extract_tb(error.__traceback__)
    sys.stderr.write("".join(standard("traceback").format_list([at for at in frames if at.filename[0] != "<"][-3:])))
    words = f"raised {type(error).__name__}: {error}"[:1000]
    if isinstance(error, SetupError):
        send({"error": str(error), "setup": True})
    elif isinstance(error, ImportError) and not is_own(error.path):
        send({"error": f"it {words}; install that for {sys.executable}, or supply the file", "setup": True})
    elif isinstance(error, NameError) and not loading and str(error).split("'")[1:2] in Script.not_run:
        send({"error": f"it {words}, which is set by a part of its program that was not run", "setup": True})
    elif loading and isinstance(error, (OSError, MemoryError)):
        send({"error": f"while loading, it {words}; supply what it needs", "setup": True})
    else:
        send({"error": words})


class Keyboard(io.RawIOBase):
    """It never returns, since a game loop might swallow an exception and ask again."""

    def __init__(self, on_read: Callable[[], NoReturn]) -> None:
        self.on_read = on_read
        sys.stdin = io.TextIOWrapper(io.BufferedReader(self))

    def readable(self) -> bool:
        return True

    def readinto(self, _: Any) -> NoReturn:
        self.on_read()


class ProjectFinder:
    """Finds what the bot imports from its project's root, after all else has failed."""

    @staticmethod
    def find_spec(name: str, path: Any = None, target: Any = None) -> importlib.machinery.ModuleSpec | None:
        frame: Any = sys._getframe(1)
        while frame and frame.f_code.co_filename.startswith("<frozen"):
            frame = frame.f_back
        folder = FOLDER
        for _ in range(4 if not path and frame and is_own(frame.f_code.co_filename) else 0):
            below, folder = folder, os.path.dirname(folder)
            spec = importlib.machinery.PathFinder.find_spec(name, [folder])
            # A lone module is taken only from a folder that is surely the project's.
            is_project = folder.startswith(ROOT) or os.path.exists(os.path.join(below, "__init__.py"))
            if spec and (is_project or spec.submodule_search_locations):
                return spec
        return None


def package_of(statements: list[Any]) -> str:
    """Imports as many of the folders round the file as its relative imports need."""
    depth = max((getattr(statement, "level", 0) for statement in statements), default=0)
    if not depth:
        return ""
    names = FOLDER.split(os.sep)
    while depth < len(names) - 1 and os.path.exists(os.sep.join([*names[:-depth], "__init__.py"])):
        depth += 1
    top, name = os.sep.join(names[:len(names) - depth + 1]), names[-depth].replace(".", "_")
    name = name if name not in sys.modules else "noughts_package"
    spec = importlib.machinery.PathFinder.find_spec("__init__", [top])
    package = sys.modules[name] = type(sys)(name)
    package.__path__, package.__package__ = [top], name
    if spec and spec.origin:
        package.__file__ = spec.origin
        with open(spec.origin, "rb") as file:
            exec(compile(file.read(), spec.origin, "exec", dont_inherit=True), vars(package))
    return importlib.import_module(".".join([name, *names[len(names) - depth + 1:]])).__name__


class Script:
    """Runs a file a statement at a time. Once it starts its game, only definitions are run."""

    # Each name, in a list of one, that is assigned under a main guard or in the game.
    not_run: list[list[str]] = []

    def __init__(self) -> None:
        with open(PATH, "rb") as file:
            source = file.read()
        tree: Any = compile(source, PATH, "exec", _ast.PyCF_ONLY_AST, dont_inherit=True)
        self.statements, self.next, self.game_began = tree.body, 0, False
        defers = b"TYPE_CHECKING" in source or any(getattr(each, "module", "") == "__future__" for each in tree.body)
        self.flags = __future__.annotations.compiler_flag if defers else 0
        self.module = type(sys)("noughts_bot")

    def start(self) -> NoReturn:
        Keyboard(self.skip_the_game)
        package, name = package_of(self.statements), os.path.basename(PATH)[:-3]
        name = f"{package}.{name}" if package else name if name not in sys.modules else "noughts_bot"
        vars(self.module).update(__name__=name, __file__=PATH, __package__=package)
        sys.modules[name] = self.module
        self.run()

    def execute(self, statements: list[Any], scope: dict[str, Any]) -> None:
        exec(compile(_ast.Module(statements, []), PATH, "exec", self.flags, dont_inherit=True), scope)

    def run(self) -> NoReturn:
        while self.next < len(self.statements):
            statement = self.statements[self.next]
            self.next += 1
            try:
                if not self.game_began or isinstance(statement, DEFINITIONS):
                    self.execute([statement], vars(self.module))
            except BaseException as error:
                wants_a_person = isinstance(error, (SystemExit, EOFError)) or type(error).__name__ == "TclError"
                if not wants_a_person and (not self.game_began or isinstance(error, ImportError)):
                    raise
                self.game_began = True
        self.take_constants(self.statements)
        Bot(self).serve()

    def take_constants(self, statements: list[Any]) -> None:
        """Its functions may need those that stand under a main guard, or in the game."""
        for statement in statements:
            if isinstance(statement, _ast.Assign):
                names = [each.id for target in statement.targets for each in getattr(target, "elts", [target])
                         if isinstance(each, _ast.Name) and each.id not in vars(self.module)]
                self.not_run.extend([name] for name in names)
                if names and self.is_constant(statement.value):
                    self.execute([statement], vars(self.module))
            elif not isinstance(statement, DEFINITIONS):
                # Of the branches that a person would choose between, none is taken.
                is_guard = getattr(getattr(getattr(statement, "test", None), "left", None), "id", "") == "__name__"
                self.take_constants(statement.body) if is_guard else self.note_names(statement)

    def note_names(self, statement: Any) -> None:
        self.not_run.extend([target.id] for target in getattr(statement, "targets", []) if hasattr(target, "id"))
        for inner in [*getattr(statement, "body", []), *getattr(statement, "orelse", [])]:
            self.note_names(inner)

    def is_constant(self, value: Any) -> bool:
        if isinstance(value, (_ast.List, _ast.Tuple)):
            return all(map(self.is_constant, value.elts))
        return isinstance(getattr(value, "operand", value), _ast.Constant)

    def skip_the_game(self) -> NoReturn:
        # A neighbour that began its game while it was imported is by now in sys.modules.
        if self.next and not self.game_began and isinstance(self.statements[self.next - 1], DEFINITIONS[3:5]):
            self.next -= 1
        self.game_began = True
        Keyboard(self.skip_the_game)
        guarded(self.run)

    def names_for_type_checking(self) -> dict[str, Any]:
        names = dict(vars(self.module))
        for statement in self.statements:
            test = getattr(statement, "test", None)
            for line in statement.body if getattr(test, "id", getattr(test, "attr", "")) == "TYPE_CHECKING" else []:
                try:
                    self.execute([line], names)
                except ImportError:
                    continue
        return {name: value for name, value in names.items() if name not in vars(self.module)}


class Record(dict):  # type: ignore[type-arg]
    """Kaggle's observations answer to both obs.board and obs["board"]."""

    def __getattr__(self, name: str) -> Any:
        if name not in self:
            raise AttributeError(name)
        return self[name]


def plain(value: Any, depth: int = 0) -> Any:
    """As much of a value as JSON can carry and a move could need."""
    if type(value) is int and -99 < value < 99:
        return value
    value = getattr(value, "_value_", value)
    if hasattr(value, "tolist"):
        value = value.tolist()
    if value is None or (isinstance(value, (int, float)) and abs(value) < 1e9):
        return value
    if depth < 3 and isinstance(value, (list, tuple)):
        return [plain(item, depth + 1) for item in value[:70]]
    fields = value if isinstance(value, dict) else {
        name: getattr(value, name) for name in FIELDS.split(",") if not callable(getattr(value, name, plain))}
    if depth < 3 and fields:
        return {str(key): plain(item, depth + 1) for key, item in list(fields.items())[:70]}
    return str(value)[:200]


def contained(cells: Any, container: str) -> Any:
    if container.startswith("keyed"):
        return {key if container == "keyed" else str(key): cell for key, cell in enumerate(cells, 1)}
    if container in ("numpy", "float"):
        return standard("numpy").array(cells, dtype=float if container == "float" else None)
    return tuple(cells) if container else cells


def fill(board: Any, cells: Any) -> bool:
    """Copies a board into the bot's own, so that every other name for that sees it too."""
    if isinstance(board, (str, tuple)) or type(board) is not type(cells) or len(board) != len(cells):
        return False
    for key in cells if isinstance(cells, dict) else range(len(cells)):
        if not isinstance(cells[key], list) or not fill(board[key], cells[key]):
            board[key] = cells[key]
    return True


class Bot:
    def __init__(self, script: Script) -> None:
        self.module: ModuleType = script.module
        self.scope = vars(script.module)
        self.made_class: Any = None
        self.objects: dict[str, Any] = {}
        if KIND == "expression":
            self.code = self.compile_expression()
            self.more_names = {**script.names_for_type_checking(), "bot": script.module}
        else:
            self.function = self.find_function()
            self.scope = getattr(getattr(self.function, "__wrapped__", self.function), "__globals__", self.scope)

    @staticmethod
    def compile_expression() -> Any:
        try:
            return compile(ENTRY, "<expression>", "eval", dont_inherit=True)
        except SyntaxError as error:
            raise SetupError(f"the expression is not Python: {error.msg}") from None

    def find_function(self) -> Any:
        owner_name, _, self.name = ENTRY.rpartition(".")
        own = {name: value for name, value in self.scope.items() if callable(value) and is_own(
            getattr(sys.modules.get(getattr(value, "__module__", "")), "__file__", None))}
        classes = [value for value in own.values() if isinstance(value, type) and self.name in vars(value)]
        try:
            owner = eval(owner_name, self.scope) if owner_name else self.module
            owner = classes[0] if len(classes) == 1 and not owner_name and self.name not in self.scope else owner
            function = getattr(owner, self.name)
        except (NameError, AttributeError, SyntaxError, TypeError):
            function = None
        if not callable(function):
            raise SetupError(f"the file has no function {ENTRY}; name one of: {', '.join(own) or '(it has none)'}")
        if isinstance(owner, type):
            written = next((vars(each)[self.name] for each in owner.__mro__ if self.name in vars(each)), None)
            self.made_class = None if isinstance(written, (staticmethod, classmethod)) else owner
        self.owner = owner
        return function

    def serve(self) -> NoReturn:
        Keyboard(self.refuse_input)
        send({})
        for line in os.fdopen(3, encoding="utf-8"):
            request = json.loads(line)
            try:
                if "describe" in request:
                    send(self.describe())
                elif "peek" in request:
                    send(self.peek(request["peek"]))
                else:
                    send(self.evaluate(request) if KIND == "expression" else self.call(request, '"$"' in line))
            except BaseException as error:
                report(error)
        os._exit(0)

    @staticmethod
    def refuse_input() -> NoReturn:
        send({"error": "waited for input"})
        os._exit(1)

    def describe(self) -> Message:
        files = [getattr(module, "__file__", None) for module in [self.module, *sys.modules.values()]]
        sources = []
        for file in [file for file in dict.fromkeys(files) if is_own(file) and str(file).endswith(".py")][:8]:
            with open(str(file), encoding="utf-8", errors="replace") as text:
                sources.append(text.read(60_000))
        description: Message = {"sources": sources, **({"numpy": True} if "numpy" in sys.modules else {})}
        if KIND != "expression":
            description["signature"] = signature_of(self.function, self.made_class is not None)
            description["constructor"] = signature_of(self.made_class.__init__, True) if self.made_class else ""
        return description

    def peek(self, code: str) -> Message:
        try:
            holder = self.owner
            if self.made_class and code.startswith("self."):
                holder = self.made_class(*["X"] * needed_arguments(self.made_class.__init__))
            value = eval(code, {**self.scope, "self": holder})
        except Exception:
            return {"error": "there is no such thing"}
        keys = "str" if isinstance(value, dict) and "1" in value else ""
        return {"value": plain(value), "type": f"numpy {value.dtype}" if hasattr(value, "dtype") else keys}

    def value_of(self, value: Any, board: Any = None) -> Any:
        if isinstance(value, list):
            return [self.value_of(item) for item in value]
        if not isinstance(value, dict):
            return value
        if "$" in value:
            return eval(value["$"], self.scope)
        return board if "$board" in value else Record(value)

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
        if "watch" not in request:
            return {"value": plain(invoke(function, arguments))}
        before = plain(board)
        try:
            value = invoke(function, arguments)
        except SystemExit as ending:
            # A program may end as soon as it has made its winning move.
            if ending.code or plain(board) == before:
                raise
            value = None
        return {"value": plain(value), "boards": [[before, plain(board)]]}

    def evaluate(self, request: Message) -> Message:
        boards = [request["names"][name] for name in ("board", "cells", "state", "position") if "watch" in request]
        before = plain(boards)
        value = finished(eval(self.code, {**self.scope, **self.more_names, **request["names"]}))
        return {"value": plain(value), "boards": list(zip(before, plain(boards)))}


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


def guarded(work: Callable[[], NoReturn]) -> NoReturn:
    try:
        work()
    except BaseException as error:
        report(error, loading=True)
    os._exit(1)


def main() -> NoReturn:
    os.chdir(FOLDER)
    sys.path, sys.argv, sys.dont_write_bytecode = [FOLDER, *sys.path], [PATH], True
    sys.meta_path.append(ProjectFinder)
    # No window of the bot's may appear.
    for name in ("DISPLAY", "WAYLAND_DISPLAY"):
        os.environ.pop(name, None)
    os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")
    Script().start()


guarded(main)
