"""What the cells of a table of candy counts mean: colours, counts, and the headings that go with them."""

import re
import unicodedata
from difflib import get_close_matches
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple


def _names(table: str) -> dict[str, str]:
    return {word: group.split()[0] for group in table.split(",") for word in group.split()}


def _set(text: str) -> frozenset[str]:
    return frozenset(text.split())


# Each group is a colour, then its other names.
COLOURS = _names("""
    red rojo roja rouge rot rote rood rode, orange org naranja anaranjado anaranjada oranje,
    yellow yel amarillo amarilla jaune gelb gelbe geel gele,
    green grn verde vert verte grun grune gruen gruene groen groene,
    blue blu azul azules bleu bleue blau blaue blauw blauwe,
    brown brn marron marrones cafe castano pardo brun brune braun braune bruin bruine,
    purple violet violeta violett violette morado morada purpura mauve lila paars paarse,
    pink rosa rosado rosada rose roze, white blanco blanc weiss wit, black negro noir schwarz zwart,
    grey gray gris grau grijs, tan, teal, turquoise, gold, silver,
    cream, maroon, magenta, cyan, aqua, indigo, lavender, beige, clear""")
FLAVOURS = _names("""
    red strawberry cherry, yellow lemon, green lime apple, purple grape blackcurrant,
    banana, blueberry, mango, melon, peach, pineapple, raspberry, watermelon""")
COLOUR_HEADINGS = (_set("colour color colours colors farbe couleur kleur"), _set("flavour flavor"))
SHADES = _set("light dark pale")

TOTALS = _set("total totals subtotal sum sums overall altogether combined gesamt insgesamt summe suma somme totaal som")
MEANS = _set("average averages avg mean means mittelwert durchschnitt promedio media moyenne gemiddelde")
EXPECTED = _set("""
    expected exp predicted prediction guess guessed estimate claimed claim published official factory theoretical
    erwartet esperado esperada esperados attendu attendus theorique verwacht""")
SHARES = _set("share shares")
WORKED_OUT = _set("""
    % percent percentage percentages pct perc proportion proportions prop fraction frac ratio rate relative rel
    probability prob anteil prozent porcentaje proporcion pourcentage procent aandeel median mode minimum maximum sd
    stdev deviation difference diff residual cumulative rank degrees angle""")
DERIVED = MEANS | EXPECTED | SHARES | WORKED_OUT
COUNTS = _set("count counts counted frequency freq quantity qty observed obs tally amount many anzahl cantidad nombre")
LOOSE_COUNTS = _set("# no nr number num n candies pieces")  # Also what people call a running number.
LABELS = _set("""
    # id no nr index row line unnamed number num group team table bag pack packet box snack candy piece sample trial
    draw student pupil person name class period section your my our the of""")
A_BAG = _set("your my our the bag pack packet box")
OTHERS = _set("""
    timestamp time date year age email note notes comment comments weight mass grams diameter size price cost
    uncounted broken damaged deformed eaten score""")
DISOWNED = _set("example ignore miscounted mistake void duplicate recount")
HINTS = {"derived": WORKED_OUT | OTHERS, "expected": EXPECTED, "mean": MEANS, "share": SHARES, "total": TOTALS}
FILLERS = _set("grand all whole in for per value values g") | (LABELS | COUNTS | LOOSE_COUNTS) - {"name"}


class Hint(NamedTuple):
    kind: str = ""  # "total", "mean", "expected", "share", "derived", or nothing.
    sure: bool = False  # The name says nothing else, as "Class average" does and "Average Joes" does not.


@lru_cache(maxsize=4096)
def words(cell: str) -> tuple[str, ...]:
    """A cell's words, numbers and signs # and %, in lower case and without accents."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z][a-z])", " ", cell[:300])
    plain = "".join(c for c in unicodedata.normalize("NFKD", spaced) if not unicodedata.combining(c))
    return tuple(re.findall(r"[^\W\d_]+|\d+|[#%]", plain.casefold()))


def _look_up(word: str, names: dict[str, str]) -> str | None:
    return names.get(word) or names.get(word.removesuffix("s"))


@lru_cache(maxsize=4096)
def colour_in(cell: str) -> str | None:
    """The one colour that a cell such as "How many red?" names. A flavour counts if no colour is named."""
    found = words(cell)
    if len(found) == 1 and (shade := next((s for s in SHADES if found[0].startswith(s)), None)):
        found = (shade, found[0].removeprefix(shade))
    for names in (COLOURS, FLAVOURS):
        named = {
            before + colour if before in SHADES else colour
            for before, word in zip(("", *found), found, strict=False)
            if (colour := _look_up(word, names))
        }
        if named:
            return named.pop() if len(named) == 1 else None
    return None


@lru_cache(maxsize=4096)
def is_colour(cell: str) -> bool:
    """Is this a colour or flavour and nothing more?"""
    found = words(cell)
    known = (word in SHADES or _look_up(word, COLOURS) or _look_up(word, FLAVOURS) for word in found)
    return colour_in(cell) is not None and (len(found) == 1 or all(known))


def near_colour(cell: str) -> str | None:
    """The colour that a cell may be a misspelling of."""
    for word in words(cell):
        for name in dict.fromkeys(COLOURS.values()):
            if len(word) > 2 and (sorted(word) == sorted(name) or get_close_matches(word, [name], cutoff=0.8)):
                return name
    return None


def _telling(text: str) -> set[str]:
    """The words of a name, without those for the size of a packet, as in "Fun size" and "Share bag"."""
    found = set(words(text))
    if found & {"size", "bag", "pack"}:
        found -= {"share"} if found - {"size"} <= LABELS else {"share", "size"}
    return found


@lru_cache(maxsize=4096)
def hint(name: str) -> Hint:
    """What the name of a row or column of numbers suggests that they are, if not a bag's counts."""
    found = {word for word in _telling(name) if not word.isdecimal()}
    for kind, known in HINTS.items():
        if found & known:  # "Exp 2" may be an experiment.
            return Hint(kind, found - FILLERS <= (DERIVED | TOTALS | OTHERS) - {"exp"})
    return Hint()


def names_counts(name: str) -> bool:
    """Does this say "Count", "Observed frequency" or the like, and no more?"""
    return bool(found := words(name)) and set(found) <= COUNTS | LOOSE_COUNTS - {"#", "no", "nr"}


@lru_cache(maxsize=4096)
def role(heading: str) -> str:
    """What a heading says of its numbers: "derived", "total", "other", "count", "loose", "label", or ""."""
    found = _telling(heading)
    for name, known in (("derived", DERIVED), ("total", TOTALS), ("other", OTHERS), ("count", COUNTS)):
        if found & known:
            return name
    if found & LOOSE_COUNTS and found <= LOOSE_COUNTS | {"of", "m", "s", "ms", "skittles", "sweets"}:
        return "loose"
    return "label" if found and (set(words(heading)) <= LABELS or "unnamed" in found) else ""


def is_not_counts(heading: str) -> bool:
    """Does this head something else, as "Red %" and "Weight of the reds" do?"""
    return role(heading) in ("derived", "other")


def heads_colours(cell: str) -> bool:
    return any(names & set(words(cell)) for names in COLOUR_HEADINGS)


def is_blank(cell: str) -> bool:
    return cell in ("", "-", "–", "—")


def is_numeric(cell: str) -> bool:
    """Does this look like a number of any kind, even one that is no count?"""
    return bool(re.fullmatch(r"[-−+]?[.,]?\d[\d.,' ]*([eE][-+]?\d+)?%?", cell))


@lru_cache(maxsize=4096)
def count_in(cell: str, decimal_comma: bool = False) -> int | None:
    """The whole number in a cell, or None. Three digits after the decimal mark could be thousands, so they fail."""
    if re.fullmatch(r"[0-9]([.,][0-9]{1,20})?[eE]\+?0*[0-8]", cell):
        number = Fraction(cell.replace(",", "."))
        return int(number) if number.denominator == 1 else None
    thousands = r"[. ']" if decimal_comma else r"[, ']"
    found = re.fullmatch(
        rf"\+?([0-9]{{1,9}}|[1-9][0-9]{{0,2}}(?:{thousands}[0-9]{{3}}){{1,2}})([.,](0|00|0000+))?", cell
    )
    return int(re.sub(r"\D", "", found[1])) if found else None


def decimal_in(cell: str) -> tuple[float, float] | None:
    """A number that is no count, such as -2, 3,5 or 1/6, and how far rounding may have moved it."""
    if found := re.fullmatch(r"([0-9]{1,9})[/⁄]([1-9][0-9]{0,8})", cell):
        return int(found[1]) / int(found[2]), 0
    if found := re.fullmatch(r"([-−+]?(?=[.,]?[0-9])[0-9]{0,9})(?:[.,]([0-9]{1,20}))?([eE][-+]?[0-9]{1,2})? ?%?", cell):
        digits, power = found[2] or "", found[3] or ""
        return float(f"{found[1].replace('−', '-')}.{digits}0{power}"), float(f"0.5{power}") / 10 ** len(digits)
    return None
