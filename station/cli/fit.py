"""`station fit`."""

import json
from typing import Annotated

import typer

from station.cli import app
from station.words import listing


@app.command()
def fit(
    counts: Annotated[str, typer.Argument(help="A CSV, TSV, xlsx or text file of candy counts.")],
    against: Annotated[str, typer.Option(help='"equal", a preset such as mms-2008, or a variant file.')] = "equal",
    sheet: Annotated[str | None, typer.Option(help="The sheet to read, if a workbook has several.")] = None,
    save: Annotated[str | None, typer.Option(help="Write the counts to this file as a variant to play.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
    count: Annotated[list[str] | None, typer.Option(help="A row's number or a column's letter that is a bag.")] = None,
    skip: Annotated[list[str] | None, typer.Option(help="A row's number or a column's letter to leave out.")] = None,
) -> None:
    """Test real candy counts against equal shares or a factory's figures."""
    from station.course.counts import CountsError, UnclearError, open_counts
    from station.course.counts import fit as counts_fit

    try:
        found = open_counts(counts, sheet, count=count or (), skip=skip or ())
        test = counts_fit.fit(found, against)
    except UnclearError as error:
        keys = [doubt.key for doubt in error.doubts]
        cure = f"Add --count {keys[0]} to count it, or --skip {keys[0]} to leave it out."
        if len(keys) > 1:
            cure = f"Give each of {listing(keys)} to --count or to --skip, as in --count {keys[0]} --skip {keys[1]}."
        raise CountsError(f"{error} {cure}") from None
    except counts_fit.OtherBrandError as error:
        raise CountsError(f"{error} Use --against equal, or --against a variant file with this candy's bag.") from None
    as_far = test.as_far(test.simulate())
    if save:
        found.to_variant().save(save)
    if as_json:
        result = {"counts": found.colours, "against": against, "statistic": test.statistic, "df": test.df}
        result |= {"p_value": test.p_value, "simulated_p_value": as_far.value, "simulated_bags": as_far.n}
        result |= {"read": found.read, "left_out": found.left_out, "warnings": [*found.warnings, *test.warnings]}
        print(json.dumps(result, indent=2))
    else:
        text = (
            f"{found}\n\n{test}\nSimulated bags that stray as far, with the real one: {as_far}\n{test.verdict(as_far)}"
        )
        print(text.replace("χ²", "chi-square"))  # An old terminal has no χ.
