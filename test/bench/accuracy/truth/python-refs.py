"""The lines on which Pyright finds a sample of a repo's symbols used. Usage: python3 python-refs.py REPO

Pyright comes from PATH, or else through npx. It is asked for the definition of each word that spells a sampled name.
"""

import ast
import hashlib
import itertools
import json
import re
import shutil
import subprocess
import sys
import tempfile
import tokenize
import warnings
from collections import defaultdict
from functools import cache
from pathlib import Path

warnings.simplefilter("ignore")
PER_GROUP = 100
NPX = [] if shutil.which("pyright-langserver") else ["npx", "--yes", "--package=pyright@1.1.414"]
TEST = re.compile(r"(^|[/._])(tests?|testing|specs?|e2e|mocks|conftest)([/._]|$)", re.I)
FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
LISTED = subprocess.check_output(["git", "-C", sys.argv[1], "ls-files", "-z", "*.py"], text=True)
# Pyright reads a copy, so that the repo's own settings hide no file from it.
scratch = tempfile.TemporaryDirectory()
ROOT = Path(scratch.name).resolve()


class Pyright:
    def __init__(self):
        self.process = subprocess.Popen([*NPX, "pyright-langserver", "--stdio"], cwd=ROOT, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        folders = [{"uri": ROOT.as_uri(), "name": "repo"}]
        self.ask("initialize", [{"processId": None, "capabilities": {}, "workspaceFolders": folders}])
        self.send(method="initialized", params={})
        self.wait(lambda message: re.search(r"Found \d+ source file", str(message.get("params"))))

    def send(self, **message):
        body = json.dumps({"jsonrpc": "2.0", **message}).encode()
        self.process.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.process.stdin.flush()

    def wait(self, is_awaited):
        while header := self.process.stdout.readline():
            self.process.stdout.readline()
            message = json.loads(self.process.stdout.read(int(header.split()[1])))
            if is_awaited(message):
                return message
        sys.exit("Pyright ended early")

    def ask(self, method, questions):
        for number, params in enumerate(questions):
            self.send(id=number, method=method, params=params)
        answers = [self.wait(lambda message: "method" not in message) for _ in questions]
        return [answer["result"] for answer in sorted(answers, key=lambda answer: answer["id"])]


@cache
def lines_of(file):
    with tokenize.open(file) as source:
        return source.readlines()


@cache
def tree_of(file):
    return ast.parse(file.read_bytes())


def question(file, line, column, *_):
    character = len(lines_of(file)[line - 1][:column].encode("utf-16-le")) // 2
    return {"textDocument": {"uri": file.as_uri()}, "position": {"line": line - 1, "character": character}}


def definitions(places):
    """Where the word at each place is declared, as (file, line, column); nowhere if Pyright cannot tell."""
    for batch in itertools.batched(places, 100):  # few enough to fit a pipe's buffer
        for found in pyright.ask("textDocument/definition", [question(*place) for place in batch]):
            starts = [(Path.from_uri(target["uri"]), target["range"]["start"]) for target in found or []]
            yield [(path, start["line"] + 1, start["character"]) for path, start in starts]


@cache
def bindings(spelling):
    return list(zip(words[spelling], definitions(words[spelling])))


@cache
def classes_of(file):
    return [node for node in ast.walk(tree_of(file)) if isinstance(node, ast.ClassDef)]


def class_around(file, line):
    around = [node for node in classes_of(file) if node.lineno <= line <= node.end_lineno]
    return (file, around[-1]) if around else None


@cache
def lineage(file, node):
    """A class and all its ancestors."""
    found = {(file, node)}
    for base in node.bases:
        name = base.value if isinstance(base, ast.Subscript) else base
        for path, line, _ in next(definitions([(file, name.end_lineno, name.end_col_offset - 1)])):
            if (parent := class_around(path, line)) and parent[1].lineno == line and parent[1] is not node:
                found |= lineage(*parent)
    return found


@cache
def is_member(file, line, column):
    """Whether this declaration stands in a class's body or assigns an attribute, unlike a local or a parameter."""
    owner, before = class_around(file, line), lines_of(file)[line - 1][:column]
    if not owner or before.endswith("."):
        return bool(owner)
    return bool(re.fullmatch(rf"\s{{{owner[1].body[0].col_offset}}}((async )?def )?", before))


def declared(body):
    for node in body:
        if isinstance(node, (*FUNCTIONS, ast.ClassDef)):
            yield node.name, node
        elif isinstance(node, (ast.Assign, ast.AnnAssign)):
            targets = getattr(node, "targets", None) or [node.target]
            yield from ((t.id, t) for t in targets if isinstance(t, ast.Name) and t.id.isupper())
        elif isinstance(node, (ast.If, ast.Try)) and "__main__" not in ast.dump(getattr(node, "test", ast.Pass())):
            yield from declared(node.body + node.orelse)


def index(file):
    """Record each word of a file as a name, a mention (imports, docs) or plain text."""
    lines, listings, keywords = lines_of(file), set(), set()
    for node in ast.walk(tree_of(file)):
        is_export = isinstance(node, (ast.Assign, ast.AugAssign, ast.AnnAssign)) and lines[node.lineno - 1].startswith("__all__")
        if is_export or isinstance(node, (ast.Import, ast.ImportFrom)):
            listings.update(range(node.lineno, node.end_lineno + 1))
        elif isinstance(node, ast.alias) and node.asname:
            aliases[node.name].add(node.asname)
        elif isinstance(node, ast.keyword):
            keywords.add((node.lineno, node.col_offset))
    names = {t.start for t in tokenize.generate_tokens(iter(lines).__next__) if t.type == tokenize.NAME} - keywords
    for line, text in enumerate(lines, 1):
        for word in re.finditer(r"\w+", text):
            before = text[: word.start()]
            if (line, word.start()) in names and line not in listings:
                role = "name"
            else:
                role = "mention" if line in listings or re.search(r"[`<][~!\w.]*$", before) else "text"
            words[word[0]].append((file, line, word.start(), role))


def entry_for(file, name, node, owner):
    scope = owner.body if owner else tree_of(file).body
    lines = [other.lineno for spelling, other in declared(scope) if spelling == name]  # overloads and setters too
    own = {(file, line, re.search(rf"\b{name}\b", lines_of(file)[line - 1]).start()) for line in lines}

    def is_kin(path, line, column):
        if not owner or not is_member(path, line, column):
            return False
        other = class_around(path, line)
        return other in lineage(file, owner) or (file, owner) in lineage(*other)

    required, allowed = set(), set()
    for spelling in {name} if owner else {name, *aliases[name]}:
        for (path, line, column, role), targets in bindings(spelling):
            place = f"{path.relative_to(ROOT)}:{line}"
            # Plain text that binds is a quoted annotation.
            if own.intersection(targets):
                (allowed if role == "mention" or (path, line, column) in own else required).add(place)
            elif any(is_kin(*target) for target in targets):
                allowed.add(place)
            elif not targets and spelling == name and role != "text":
                allowed.add(place)
    entry = {"path": str(file.relative_to(ROOT)), "line": node.lineno, "name": name, **({"parent": owner.name} if owner else {})}
    return {**entry, "required": sorted(required), "allowed": sorted(allowed - required)}


def sample(group):
    """The first symbols that have a use, in the order of their names' hashes."""
    by_hash = {}
    for file, name, node, owner in group:
        key = f"{file.relative_to(ROOT)}:{owner.name if owner else ''}.{name}"
        if not name.startswith("__") or not name.endswith("__"):
            by_hash.setdefault(hashlib.sha1(key.encode()).hexdigest(), (file, name, node, owner))
    entries = (entry_for(*by_hash[key]) for key in sorted(by_hash))
    return list(itertools.islice((entry for entry in entries if entry["required"]), PER_GROUP))


words, aliases, top, members = defaultdict(list), defaultdict(set), [], []
for relative in filter(None, LISTED.split("\0")):
    file = ROOT / relative
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_bytes(Path(sys.argv[1], relative).read_bytes())
    try:
        index(file)
    except (SyntaxError, ValueError):
        continue
    for name, node in [] if TEST.search(relative) else declared(tree_of(file).body):
        top.append((file, name, node, None))
        if isinstance(node, ast.ClassDef):
            members += [(file, inner, member, node) for inner, member in declared(node.body) if isinstance(member, FUNCTIONS)]
pyright = Pyright()
json.dump(sample(top) + sample(members), sys.stdout)
pyright.send(method="exit")
pyright.process.wait()
