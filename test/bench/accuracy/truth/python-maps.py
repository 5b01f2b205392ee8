"""What CPython's own parser finds in a repo's Python files. Usage: python3 python-maps.py REPO"""

import ast
import json
import subprocess
import sys
import warnings
from pathlib import Path, PurePosixPath

warnings.simplefilter("ignore")
ROOT = Path(sys.argv[1])
LISTED = subprocess.check_output(["git", "-C", ROOT, "ls-files", "-z", "*.py"], text=True)
SOURCES = set(filter(None, LISTED.split("\0")))
MANIFESTS = subprocess.check_output(["git", "-C", ROOT, "ls-files", "-z", "*/pyproject.toml", "*/setup.py"], text=True)
MEMBERS = [PurePosixPath(f).parent / inner for f in MANIFESTS.split("\0") if f for inner in (".", "src")]
FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)


def module_file(base, parts):
    stem = PurePosixPath(base, *parts)
    return next((f for f in (str(stem / "__init__.py"), f"{stem}.py") if f in SOURCES), None)


def required(body, in_class=False):
    for node in body:
        if isinstance(node, (*FUNCTIONS, ast.ClassDef)):
            if not (in_class and node.name.startswith("_") and node.name != "__init__"):
                yield node.name, node.lineno
            if isinstance(node, ast.ClassDef) and not in_class:
                yield from required(node.body, True)
        elif isinstance(node, (ast.Assign, ast.AnnAssign)) and not in_class:
            for target in getattr(node, "targets", None) or [node.target]:
                if isinstance(target, ast.Name) and target.id.isupper():
                    yield target.id, target.lineno
        elif isinstance(node, (ast.If, ast.Try, ast.With, ast.ExceptHandler)):
            if "__main__" not in ast.dump(getattr(node, "test", ast.Pass())):
                for part in ("body", "handlers", "orelse", "finalbody"):
                    yield from required(getattr(node, part, []), in_class)


def allowed(tree):
    for node in ast.walk(tree):
        if isinstance(node, (*FUNCTIONS, ast.ClassDef)):
            yield node.name, node.lineno
        elif isinstance(node, (ast.Name, ast.Attribute)) and isinstance(node.ctx, ast.Store):
            yield getattr(node, "id", None) or node.attr, node.lineno


def imports(tree, file):
    """Yield (folders sure to be searched, folders that may be, module parts, imported name)."""
    folders = list(PurePosixPath(file).parents)
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            for alias in node.names:
                yield [".", "src"], folders + MEMBERS, alias.name.split("."), None
        elif isinstance(node, ast.ImportFrom) and node.level <= len(folders):
            parts = node.module.split(".") if node.module else []
            sure, maybe = ([folders[node.level - 1]], []) if node.level else ([".", "src"], folders + MEMBERS)
            for alias in node.names:
                yield sure, maybe, parts, alias.name


truth = {}
for file in SOURCES:
    try:
        tree = ast.parse((ROOT / file).read_bytes())
    except (SyntaxError, ValueError):
        continue
    edges, may_edges = set(), set()
    for sure, maybe, parts, name in imports(tree, file):
        whole = [*parts, name] if name else parts
        edges.update(module_file(base, whole) or module_file(base, parts) for base in sure)
        script_folders = [f for f in maybe if str(f / "__init__.py") not in SOURCES]
        for base in [*sure, *script_folders]:
            may_edges.update(module_file(base, whole[:n]) for n in range(len(whole) + 1))
    truth[file] = {
        "symbols": list(required(tree.body)),
        "maySymbols": list(allowed(tree)),
        "edges": sorted(edges - {None}),
        "mayEdges": sorted(may_edges - {None}),
    }
json.dump(truth, sys.stdout)
