"""Generate mutants of a function, each with one small change to its syntax tree."""

import ast
import copy
import inspect

MAX_ITERATION_COUNT = 200
OPERATOR_REPLACEMENTS = {
    ast.Add: [ast.Sub],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Div, ast.Add],
    ast.Div: [ast.Mult, ast.FloorDiv],
    ast.FloorDiv: [ast.Div],
    ast.Mod: [ast.FloorDiv],
    ast.Pow: [ast.Mult],
    ast.MatMult: [ast.Mult],
    ast.BitAnd: [ast.BitOr],
    ast.Lt: [ast.LtE, ast.Gt],
    ast.LtE: [ast.Lt, ast.GtE],
    ast.Gt: [ast.GtE, ast.Lt],
    ast.GtE: [ast.Gt, ast.LtE],
    ast.Eq: [ast.NotEq, ast.LtE, ast.GtE],
    ast.NotEq: [ast.Eq],
    ast.In: [ast.NotIn],
}
FUNCTION_REPLACEMENTS = {
    "min": ["max"],
    "max": ["min"],
    "argmin": ["argmax"],
    "argmax": ["argmin"],
    "minimum": ["maximum"],
    "maximum": ["minimum"],
    "mean": ["sum", "median"],
    "sum": ["mean", "max"],
    "prod": ["sum"],
    "nanmedian": ["nanmean", "median"],
    "std": ["var"],
    "var": ["std"],
    "ceil": ["floor", "round"],
    "sin": ["cos"],
    "cos": ["sin"],
    "log": ["log2"],
    "log2": ["log"],
    "zeros": ["ones"],
}
REMOVABLE_CALLS = {
    "abs",
    "ceil",
    "cumsum",
    "exp",
    "log",
    "reversed",
    "sign",
    "sort",
    "sqrt",
    "unique",
}


def replace_fields(node, **fields):
    node = copy.copy(node)
    vars(node).update(fields)
    return node


def mutate_call(node):
    name = getattr(node.func, "attr", None) or node.func.id
    if name in REMOVABLE_CALLS:
        yield node.args[0]
    if name == "copy":
        yield node.func.value
    for replacement in FUNCTION_REPLACEMENTS.get(name, []):
        field = "attr" if isinstance(node.func, ast.Attribute) else "id"
        yield replace_fields(node, func=replace_fields(node.func, **{field: replacement}))
    for keyword in node.keywords:
        if keyword.arg in ("axis", "keepdims"):
            yield replace_fields(node, keywords=[k for k in node.keywords if k is not keyword])


def mutate_node(node, parameters):
    """Yield the nodes that can replace `node`."""
    if isinstance(node, ast.BinOp | ast.AugAssign):
        for operator in OPERATOR_REPLACEMENTS.get(type(node.op), []):
            yield replace_fields(node, op=operator())
    match node:
        case ast.BinOp() | ast.IfExp():
            fields = ("left", "right") if isinstance(node, ast.BinOp) else ("body", "orelse")
            yield from (getattr(node, field) for field in fields)
        case ast.Compare(ops=[operator]):
            for replacement in OPERATOR_REPLACEMENTS[type(operator)]:
                yield replace_fields(node, ops=[replacement()])
        case ast.UnaryOp():
            yield node.operand
        case ast.Constant(value=bool()):
            yield ast.Constant(not node.value)
        case ast.Constant(value=int() | float()):
            yield from (ast.Constant(node.value + offset) for offset in (-1, 1))
        case ast.Attribute(attr="T"):
            yield node.value
        case ast.Name(ctx=ast.Load()) if node.id in parameters:
            yield from (ast.Name(name) for name in parameters if name != node.id)
        case ast.Call():
            yield from mutate_call(node)
        case ast.While():
            yield ast.If(node.test, node.body, [])
        case ast.Break() | ast.Expr(value=ast.Call()) | ast.Assign(targets=[ast.Subscript()]):
            yield ast.Pass()


def mutate_tree(node, parameters):
    """Yield copies of `node` in which exactly one descendant is replaced."""
    yield from mutate_node(node, parameters)
    for field, value in ast.iter_fields(node):
        if isinstance(value, ast.AST):
            for mutant in mutate_tree(value, parameters):
                yield replace_fields(node, **{field: mutant})
        elif isinstance(value, list):
            for index, child in enumerate(value):
                for mutant in mutate_tree(child, parameters):
                    children = [*value[:index], mutant, *value[index + 1 :]]
                    yield replace_fields(node, **{field: children})


def limit_iterations(source):
    """Return `source` with each while loop raising StopIteration if it does not terminate."""
    header, body = source.split("\n", 1)
    body = body.replace("while ", "while next(iterations) and ")
    return f"{header}\n    iterations = iter(range(1, {MAX_ITERATION_COUNT}))\n{body}"


def generate_mutants(function):
    """Yield (first changed line, mutant function) for each distinct mutant."""
    definition = ast.parse(inspect.getsource(function)).body[0]
    parameters = list(inspect.signature(function).parameters)
    header = f"def mutant({', '.join(parameters)}):\n"
    body = ast.Module(definition.body[1:], [])
    original_lines = ast.unparse(body).splitlines()
    sources = dict.fromkeys(map(ast.unparse, mutate_tree(body, parameters)))
    for source in sources:
        lines = source.splitlines()
        changed_line = next(a for a, b in zip(lines, original_lines, strict=True) if a != b)
        namespace = dict(function.__globals__)
        exec(limit_iterations(header + "\n".join(f"    {line}" for line in lines)), namespace)
        yield changed_line.strip(), namespace["mutant"]
