"""Handed-in work is marked afresh from its set, so a failure here means that work would be lost or misread."""

import json
from pathlib import Path

import pytest

from station.course.carried import SORTS, definition_in
from station.course.definitions import number_of, unpacked
from station.course.sets import ProblemSet, ask_problem
from tests.course.test_sets import BAG, SET, packed

SAMPLES = Path(__file__).parents[1] / "samples"


def sample(name):
    return json.loads((SAMPLES / name).read_text(encoding="utf-8"))


def defaults():
    schemas = [sort.model_json_schema() for sort in SORTS]
    models = [model for schema in schemas for model in (schema, *schema["$defs"].values())]
    fields = {f"{model['title']}.{name}": field for model in models for name, field in model["properties"].items()}
    return {name: field["default"] for name, field in sorted(fields.items()) if "default" in field}


@pytest.mark.parametrize("kept", sample("set-1-versions.json"), ids=lambda kept: kept["number"])
def test_every_kind_of_problem_opens_with_its_number_and_its_answers(kept, monkeypatch):
    monkeypatch.setattr(ask_problem, "slips_for", lambda _: [])  # They are slow, and decide nothing.
    plan = definition_in(kept["code"]).plan
    assert plan.number == kept["number"]
    assert [float(each.answer) for each in plan.questions("7B")] == pytest.approx(kept["7B"], rel=1e-10)


def test_no_default_changes_since_a_code_leaves_them_out():
    def holds(now, was):
        return all(holds(now[key], was[key]) for key in was) if isinstance(was, dict) and was else now == was

    now = defaults()
    assert [name for name, was in sample("set-1-defaults.json").items() if not holds(now[name], was)] == []


def test_the_order_of_fields_is_no_part_of_the_number_but_that_of_a_bag_is():
    data = unpacked(SET.to_code())
    turned = data | {"problems": [dict(reversed(each.items())) for each in data["problems"]]}
    assert number_of(packed(dict(reversed(turned.items())))) == SET.number
    bags = [{"kind": "bag", "items": items} for items in ({"red": 3, "blue": 7}, {"blue": 7, "red": 3})]
    one, two = (ProblemSet(title="Set", problems=[{"sort": "ask", "question": BAG | {"source": bag}}]) for bag in bags)
    assert one.number != two.number
