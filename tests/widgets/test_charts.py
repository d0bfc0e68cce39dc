import subprocess
import sys
from xml.etree import ElementTree

from widgets import Axis, Chart, Plot
from widgets.frame.panel import Panel


def texts(chart):
    return [node.text for node in ElementTree.fromstring(chart.svg).iter("{http://www.w3.org/2000/svg}text")]


def test_labels_stay_text():
    def draw(axes):
        axes.plot([0, 2000], [0, 0.5], label="$\\nonsense{$ <b> & 红\x07")
        axes.legend()

    chart = Chart(draw, "A rising line.")
    assert "$\\nonsense{$ <b> & 红 " in texts(chart)
    assert chart.picture["alt"] == "A rising line."
    assert "DejaVu" not in chart.svg
    chart.clear()
    assert chart.svg == ""


def test_it_is_drawn_again_to_fit_the_page_but_no_wider_than_asked():
    chart = Chart(lambda axes: axes.plot([1, 2]), "A line.", width=600)
    for room, width in [(350, 350), (355, 350), (1200, 600)]:
        chart.room = room
        assert f'viewBox="0 0 {width} 300"' in chart.svg


def test_a_fault_while_fitting_shows_in_its_place():
    chart = Chart(lambda axes: 1 / 0, "Nothing.", lazy=True)
    chart.room = 400
    assert "ZeroDivisionError" in chart.picture["fault"]
    assert isinstance(Panel.faults.pop(), ZeroDivisionError)


def test_matplotlib_is_loaded_late_and_pyplot_never():
    script = """import sys
from widgets.frame.charts.chart import Chart
chart = Chart(lambda axes: axes.plot([1, 2]), "A line.", lazy=True)
print("matplotlib" in sys.modules, end=" ")
chart.room = 500
print("matplotlib" in sys.modules, "matplotlib.pyplot" in sys.modules)"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "False True False"


def test_a_chart_changes_between_a_plot_and_a_matplotlib_drawing():
    chart = Chart(Plot(Axis("From a plot"), Axis()), "One.")
    assert "From a plot" in texts(chart)
    chart.draw(lambda axes: axes.set(xlabel="From matplotlib"), "Two.", height=200)
    assert "From matplotlib" in texts(chart) and (chart.alt, chart.picture["size"]) == ("Two.", [720, 200])


def test_a_log_axis_has_plain_labels():
    assert {"10", "1,000"} <= set(texts(Chart(lambda axes: axes.semilogx([1, 5000], [0, 1]), "A curve.")))
