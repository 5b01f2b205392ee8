// What a lambda is given by the standard library's function that it follows.
import type { Shape, Term } from "orchestration-kit";
import { memberOf, type Surroundings, type TreeNode, type TreeReader, UNKNOWN } from "orchestration-kit/kits";

/** By this prefix the resolver knows that a container from outside the repo may hold one of the repo's types. */
export const ITEM = "__item";

const PASSES_SUBJECT = /^(?:let|also|takeIf|takeUnless|use)$/;
const PASSES_ITEM =
  /^(?:forEach|onEach|map(?:NotNull)?|flatMap|filter(?:Not)?|any|all|none|count|find|first(?:OrNull)?|sumOf|(?:sorted|group|associate)By)$/;
const ACTS_ON_SUBJECT = /^(?:apply|run|with)$/;

/** The `let` and the `a` of `a.let { }`, or the `with` and the `a` of `with(a) { }`. */
function callOf(lambda: TreeNode): { name: string; subject?: TreeNode } {
  const callee = lambda.parent?.type === "annotated_lambda" ? lambda.parent.parent?.one("0") : undefined;
  if (callee?.type === "navigation_expression") return { name: callee.one("-1")?.text ?? "", subject: callee.one("0") };
  return callee?.one("0")?.text === "with" ? { name: "with", subject: callee.one(":value_arguments/0") } : { name: "" };
}

export function readLambda(node: TreeNode, place: Surroundings, reader: TreeReader): undefined {
  const { name, subject } = callOf(node);
  const of = reader.read(subject, place);
  const inside = reader.inside(place);
  const given: Term = PASSES_SUBJECT.test(name) ? of : PASSES_ITEM.test(name) ? memberOf(of, ITEM) : UNKNOWN;
  const [first, second] = node.all(":lambda_parameters/*");
  if (ACTS_ON_SUBJECT.test(name)) {
    inside.within = { is: "shape", members: [], bases: [of], outer: place.within } satisfies Shape;
  } else if (!first) {
    inside.scope.add({ name: "it", line: node.line, value: given });
  } else if (!second && first.children.length === 1) {
    inside.scope.add({ name: reader.take(first), line: first.line, value: given });
  }
  reader.readChildren(node, inside);
}
