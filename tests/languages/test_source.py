"""What can be told from the source, of the text that no scene happens to show."""

import ast
import re

from tests.catalogues.source import ROOT, marked_text
from tests.languages.reading import faults_in

_MARKED = r"\{%-? (blocktranslate|trans)\b.*?\{%-? end\1 -?%\}"
# Such a block holds classes or attributes for the template that it extends.
_MARKUP_BLOCK = r'\{% block \w+ %\}[a-z_ ="-]*\{% endblock %\}'
# Jinja's may stop in the middle of a tag.
_CAPTURED = r"\{% set \w+ %\}.*?\{% endset %\}"
_UNSHOWN = "|".join([_MARKED, _MARKUP_BLOCK, _CAPTURED, r"\{#.*?#\}", r"\{%.*?%\}", r"\{\{.*?\}\}"])
_COUNTED = re.compile(
    r"%\(\w+\)s (cards|characters|days|games|minutes|moves|players|points|seconds)\b"
)


def test_no_template_has_bare_words():
    faults = [
        f"{path.relative_to(ROOT)}  {fault}"
        for path in (ROOT / "templates").rglob("*.*")
        for fault in faults_in(re.sub(_UNSHOWN, " ", path.read_text(), flags=re.DOTALL))
    ]
    assert not faults, "\n".join(faults)


def test_messages_are_whole_and_have_their_plurals():
    faults = []
    for path, line, message, context in marked_text():
        if not isinstance(message, str):
            continue
        is_a_piece = re.fullmatch(r"[a-z,;][^.]* .*\.|[ ,].*|.*[ ,]", message)
        # A `Malformed` has no plurals: it states limits, which are large and fixed.
        is_a_limit = "at most %(most)s" in message and "Malformed" in (ROOT / path).read_text()
        if (is_a_piece and not context) or (_COUNTED.search(message) and not is_a_limit):
            faults.append(f"{path}:{line}  {message}")
    assert not faults, "\n".join(faults)


def calls_on_import(node):
    if isinstance(node, ast.Call) and isinstance(node.func, ast.Name):
        yield node
    is_function = isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda)
    for child in [node.args] if is_function else ast.iter_child_nodes(node):
        yield from calls_on_import(child)


def test_nothing_is_translated_as_its_module_is_imported():
    faults = []
    for path in {path for path, *_ in marked_text() if path.suffix == ".py"}:
        module = ast.parse((ROOT / path).read_text())
        imports = [node for node in module.body if isinstance(node, ast.ImportFrom)]
        names = [alias for node in imports for alias in node.names]
        eager = {each.asname or each.name for each in names if each.name.endswith("gettext")}
        faults += [(path, call.lineno) for call in calls_on_import(module) if call.func.id in eager]
    assert faults == []
