"""A set with a problem of each sort, and whose words would show if they were taken for HTML, Markdown or TeX."""

from station.course.sets import ProblemSet

WORDS = "<img src=x> **bold** $x^2$"
_JAR = {"source": {"kind": "bag", "items": {"lemon": 4, "mint": 7}}, "draws": 2}
_CAMP = {"rows": ["<u>Juniors", "Seniors"], "columns": ["Swim", "Climb"]}
_CAMP["cells"] = [["14", "", "32"], ["", "", ""], ["26", "", "61"]]

MIXED = ProblemSet(
    id="mixed",
    title=f"Homework {WORDS}",
    intro=f"First line {WORDS}\nSecond line",
    problems=[
        {
            "sort": "ask",
            "story": "A jar has {lemon} lemon sweets and {mint} mints. You eat two. How likely are two lemons?",
            "vary": {"lemon": {"low": "3", "high": "6"}, "mint": {"low": "7", "high": "12"}},
            "question": {"stages": [_JAR], "event": [{"number": 2, "what": "lemon"}]},
        },
        {
            "sort": "choice",
            "story": f"Pick one {WORDS}",
            "choices": ["It goes up", f"It stays {WORDS}", "It goes down"],
            "answer": "C",
            "slips": [{"answer": "B", "why": f"The jar has changed. {WORDS}"}],
            "working": "One fewer is left.",
        },
        {"sort": "written", "story": f"Why? {WORDS}", "working": "Notes for the key alone."},
        {"sort": "typed", "story": "Name it.", "answer": "independent", "hint": f"It starts with i. {WORDS}"},
        {
            "sort": "ask",
            "story": "How likely is a camper to be a senior who climbs?",
            "question": {
                "stages": [{"source": {"kind": "table", "table": _CAMP}}],
                "event": [{"what": "Seniors"}, {"what": "Climb"}],
            },
        },
    ],
)
