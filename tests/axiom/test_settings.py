import os
import re
import subprocess
import sys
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


def test_no_stray_variable_sends_questions_to_langsmith():
    names = ("LANGSMITH_TRACING", "LANGSMITH_TRACING_V2", "LANGCHAIN_TRACING_V2")
    ask = "import axiom.site.settings, langsmith.utils as u; print(u.tracing_is_enabled())"
    stray = os.environ | dict.fromkeys(names, "true")
    assert subprocess.check_output([sys.executable, "-c", ask], env=stray, text=True) == "False\n"
