// Runs in the browser. It measures the shapes as drawn, and shares no code with the page.

/** Every arrow that touches a box other than its ends and their folders, or does not join its ends. */
export function strayArrows() {
  const boxes = [...document.querySelectorAll(".box")].map((box) => {
    const { x, y, width, height } = box.querySelector(".outline").getBBox();
    return { path: box.dataset.path, left: x, top: y, right: x + width, bottom: y + height };
  });
  const holds = (box, { x, y }, margin) =>
    x > box.left - margin && x < box.right + margin && y > box.top - margin && y < box.bottom + margin;
  return [...document.querySelectorAll(".arrow")].flatMap((arrow) => {
    const { from, to } = arrow.dataset;
    const length = arrow.getTotalLength();
    const steps = Math.ceil(length / 6);
    const points = Array.from({ length: steps + 1 }, (_, at) => {
      const { x, y } = arrow.getPointAtLength((length * at) / steps);
      return { x, y };
    });
    const isRelated = ({ path }) => [from, to].some((end) => `${end}/`.startsWith(`${path}/`));
    const crossed = boxes.filter((box) => !isRelated(box) && points.some((point) => holds(box, point, 1)));
    const isOnBorder = (end, point) =>
      boxes.some((box) => box.path === end && holds(box, point, 2) && !holds(box, point, -1));
    const isJoined = isOnBorder(from, points[0]) && isOnBorder(to, points.at(-1));
    return [
      ...crossed.map(({ path }) => `${from} > ${to} crosses ${path}`),
      ...(isJoined ? [] : [`${from} > ${to} is loose`]),
    ];
  });
}
