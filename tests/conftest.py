import pytest
from hypothesis import HealthCheck, settings
from hypothesis.internal.conjecture import providers

from widgets.frame import host
from widgets.frame.panel import Panel

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")
# Hypothesis also draws on the constants of whichever of our modules are loaded, so a test's examples would depend on
# what its worker ran before. It has no public switch for that.
providers._get_local_constants = providers.Constants


@pytest.fixture(autouse=True)
def no_hidden_faults(monkeypatch):
    """Fail a test in which a widget's callback raised, even if ipywidgets swallowed the error."""
    faults = []
    monkeypatch.setattr(Panel, "strict", True)
    monkeypatch.setattr(Panel, "faults", faults)
    yield
    if faults:
        raise faults[0]


@pytest.fixture
def open_at():
    """Call it with an address, and pages are opened there for the rest of the test. None goes back to JupyterLab."""
    yield lambda address: host.use(address and host.BrowserHost(address))
    host.use(None)
