import pytest

from rotorwash.records.debrief import page


@pytest.fixture(autouse=True)
def real_debrief_html(monkeypatch):
    """The report that is kept with each flight is left blank, since its charts are slow to draw."""
    real = page.debrief_html
    monkeypatch.setattr(page, "debrief_html", lambda recording: "")
    return real
