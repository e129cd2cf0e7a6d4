"""`course exam`: write the variants of a test, and their key."""

import secrets
from importlib.metadata import PackageNotFoundError
from pathlib import Path
from string import ascii_uppercase

from course_lib.language import _, speaking
from course_tools.exam.pages import MATHJAX, key_page, variant_page
from course_tools.exam.questions import draw_variants
from course_tools.notebooks.source import lesson_name, source_files
from course_tools.notebooks.stored import write_whole
from course_tools.templates import mathjax_folder

PROBLEMS, DERIVATIONS = 6, 2


def exam(
    lessons: list[str],
    variants: int,
    out: Path,
    language: str,
    seed: int | None,
    problems: int = PROBLEMS,
    derivations: int = DERIVATIONS,
) -> None:
    with speaking(language):
        if not 1 <= variants <= len(ascii_uppercase):
            raise ValueError(_("--variants must be from 1 to 26."))
        if min(problems, derivations) < 0:
            raise ValueError(_("--problems and --derivations cannot be negative."))
        seed = secrets.randbelow(10**9) if seed is None else seed
        numbers = [lesson_name(file)[:2] for file in source_files(*lessons)]
        numbers = list(filter(str.isdigit, numbers))
        drawn = draw_variants(numbers, ascii_uppercase[:variants], problems, derivations, seed)
        first = drawn[0]
        if not (first.calculations or first.derivations):
            raise ValueError(
                _("This test would be empty. Choose other lessons, or more questions.")
            )
        command = (
            f"course exam {' '.join([*lessons, '--variants'])} {variants} --problems {problems} "
            f"--derivations {derivations} --seed {seed} --lang {language} --out DIR"
        )
        pages = {f"variant-{one.letter}.html": variant_page(one) for one in drawn}
        pages["key.html"] = key_page(drawn, command)
        files = {out / name: page.encode() for name, page in pages.items()}
        if first.derivations:
            files[out / MATHJAX] = _mathjax()
        _refuse_to_overwrite(out, files)
        for path, content in files.items():
            write_whole(path, content)
        summary = _("Problems: {problems}. Derivations: {derivations}. Print these from a browser:")
        print(summary.format(problems=len(first.calculations), derivations=len(first.derivations)))
        print(*(out / name for name in pages), sep="\n")


def _refuse_to_overwrite(out: Path, files: dict[Path, bytes]) -> None:
    """The key of a test that is already printed must not be lost."""
    if out.is_file():
        raise ValueError(_("{out} is a file. Pass a folder to --out.").format(out=out))
    for path, content in files.items():
        if path.exists() and path.read_bytes() != content:
            message = _(
                "Nothing was written: {file} is there already. Pass another folder to --out."
            )
            raise ValueError(message.format(file=path))


def _mathjax() -> bytes:
    try:
        return (mathjax_folder() / "tex-svg-full.js").read_bytes()
    except PackageNotFoundError as error:
        message = _('The formulas need the extra "book": run `uv sync --extra book`.')
        raise ValueError(message) from error
