import ast
import subprocess
import sys

import pytest

from tests.conftest import ROOT


@pytest.mark.parametrize(
    ("package", "forbidden"),
    [("instances", {"reductions", "workbench"}), ("reductions", {"workbench"})],
)
def test_imports_run_one_way(package, forbidden):
    imported = set()
    for path in (ROOT / package).rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import):
                imported |= {alias.name for alias in node.names}
            elif isinstance(node, ast.ImportFrom):
                imported.add(node.module)
    assert "numpy" in imported
    assert not forbidden & {name.partition(".")[0] for name in imported}


def test_cached_code_follows_a_change_in_another_file(tmp_path):
    """numba alone would go on using the old callee."""
    start = "from instances.compiled import INT, compiled\n"
    caller = "from callee import inner\n@compiled(INT)\ndef outer(x): return inner(x)\n"
    (tmp_path / "caller.py").write_text(start + caller)
    for step in (1, 20):
        (tmp_path / "callee.py").write_text(
            f"{start}@compiled(INT)\ndef inner(x): return x + {step}"
        )
        code = f"import sys; sys.path.append({str(ROOT)!r}); import caller; print(caller.outer(0))"
        run = subprocess.run([sys.executable, "-c", code], cwd=tmp_path, capture_output=True)
        assert int(run.stdout) == step
