"""`station fit`."""

import json
from pathlib import Path
from typing import Annotated

import typer

from station.cli import app
from station.cli.outputs import SUCCEEDED, check_output, finish, variant_file
from station.words import listing

PLACE = "A row's number, a column's letter, or the word hidden (all that a workbook hides)"


@app.command()
def fit(
    counts: Annotated[str, typer.Argument(help="A CSV, TSV, xlsx or text file of candy counts.")],
    against: Annotated[str, typer.Option(help='"equal", a preset such as mms-2008, or a variant file.')] = "equal",
    sheet: Annotated[str | None, typer.Option(help="The sheet to read, if a workbook has several.")] = None,
    save: Annotated[str | None, typer.Option(help="Write the counts to this file as a variant to play.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
    count: Annotated[list[str] | None, typer.Option(help=f"{PLACE} to count.")] = None,
    skip: Annotated[list[str] | None, typer.Option(help=f"{PLACE} to leave out.")] = None,
) -> None:
    """Test real candy counts against equal shares or a factory's figures."""
    from station.course.counts import CountsError, SeveralSheetsError, UnclearError, open_counts
    from station.course.counts import fit as counts_fit
    from station.course.counts.table import ALL_UNSEEN

    check_output("--save", save, Path(counts), variant_file(against))
    try:
        found = open_counts(counts, sheet, count=count or (), skip=skip or ())
        test = counts_fit.fit(found, against)
    except UnclearError as error:
        keys = [doubt.key for doubt in error.doubts]
        them = "them" if keys == [ALL_UNSEEN] else "it"
        cure = f"Add --count {keys[0]} to count {them}, or --skip {keys[0]} to leave {them} out."
        if len(keys) > 1:
            cure = f"Give each of {listing(keys)} to --count or to --skip, as in --count {keys[0]} --skip {keys[1]}."
        raise CountsError(f"{Path(counts).name}: {error.question} {cure}") from None
    except SeveralSheetsError as error:
        raise CountsError(f'{error} Add --sheet "{error.sheets[0]}", for example.') from None
    except counts_fit.OtherBrandError as error:
        raise CountsError(f"{error} Use --against equal, or --against a variant file with this candy's bag.") from None
    as_far = test.as_far(test.simulate())
    if as_json:
        result = {"counts": found.colours, "against": against, "statistic": test.statistic, "df": test.df}
        result |= {"p_value": test.p_value, "simulated_p_value": as_far.value, "simulated_bags": as_far.n}
        result |= {"read": found.read, "left_out": found.left_out, "warnings": [*found.warnings, *test.warnings]}
        print(json.dumps(result, indent=2))
    else:
        simulated = f"Simulated bags that stray as far, with the real one: {as_far}"
        text = f"{found}\n\n{test}\n{simulated}\n{test.verdict(as_far)}"
        print(text.replace("χ²", "chi-square"))  # An old terminal has no χ.
    finish(SUCCEEDED, save, lambda path: found.to_variant().save(path))
