"""The arguments and flags that commands share."""

import inspect
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any, TypeVar

from typer import Argument, Option

from semwarehouse.options import RunOptions, Setting, flag_of, settings_of


def _flag(metavar: str, help_text: str, *names: str) -> Any:
    return Option(*names, metavar=metavar, help=help_text, show_default=False)


Command = TypeVar("Command", bound=Callable[..., None])
Folder = Annotated[Path, Argument(metavar="DIR", help="The warehouse's folder.")]
Sources = Annotated[list[str], Argument(metavar="SOURCE...", help="Files, folders or globs.")]
Model = Annotated[str | None, _flag("NAME", "The model to use. Default: main.", "--model")]
_RUNNING = settings_of(RunOptions)
Jobs = Annotated[int | None, _flag("N", _RUNNING["jobs"].help, "--jobs")]
Quiet = Annotated[bool, Option("--quiet", help=_RUNNING["quiet"].help)]


def with_flags(options: type) -> Callable[[Command], Command]:
    """Spells out a command's **options from the table of settings, for Typer to read."""

    def decorate(command: Command) -> Command:
        *own, _ = inspect.signature(command).parameters.values()
        flags = [_parameter(*row) for row in settings_of(options).items()]
        vars(command)["__signature__"] = inspect.Signature([*own, *flags])
        command.__annotations__ |= {flag.name: flag.annotation for flag in flags}
        return command

    return decorate


def _parameter(name: str, setting: Setting) -> inspect.Parameter:
    names = filter(None, [setting.alias, flag_of(name)])
    option = Option(*names, metavar=setting.metavar, help=setting.full_help, show_default=False)
    annotation: Any = Annotated[setting.flag_type | None, option]
    keyword = inspect.Parameter.KEYWORD_ONLY
    return inspect.Parameter(name, keyword, default=None, annotation=annotation)
