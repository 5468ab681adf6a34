import re
from pathlib import Path

ROOT = Path(__file__).parents[2]


def test_the_example_file_lists_every_setting_and_no_other():
    source = (ROOT / "axiom/site/settings.py").read_text()
    read = set(re.findall(r'\benv(?:\.\w+)?\(\s*"([A-Z_]+)"', source))
    read |= set(re.findall(r'\bget\("([A-Z_]+)"', (ROOT / "axiom/llm/config.py").read_text()))
    read |= {"OTEL_EXPORTER_OTLP_HEADERS"}  # by OpenTelemetry itself
    listed = set(re.findall(r"^#([A-Z_]+)=", (ROOT / ".env.example").read_text(), re.MULTILINE))
    assert "DATABASE_URL" in read
    assert read == listed
