// The plan as a graph, from the top down. Widths are percentages, so one layout fits every screen.
import type { TaskView } from "../protocol.ts";
import { type RunProps, Section, toneOf } from "./parts.tsx";

const PER_ROW = 3;
const BOX_HEIGHT = 52;
const ROW_HEIGHT = 84;

interface Box extends TaskView {
  /** Its middle, in percent of the width. */
  x: number;
  /** Its top, in pixels. */
  y: number;
}

export function Plan({ run, show }: RunProps) {
  const boxes = layOut(run.tasks);
  const height = (boxes.at(-1)?.y ?? 0) + BOX_HEIGHT;
  const seatOf = (name: string) => run.seats.find(({ address }) => address === name);
  const isFinished = (name: string) => seatOf(name)?.state === "finished";
  const edges = boxes.flatMap((to) =>
    boxes.filter(({ name }) => to.needs.includes(name)).map((from) => ({ from, to })),
  );
  return (
    <Section
      title="Plan"
      aside={`${boxes.filter(({ name }) => isFinished(name)).length} of ${boxes.length} tasks finished`}
    >
      <div class="graph" style={{ height: `${height}px` }}>
        <svg viewBox={`0 0 100 ${height}`} preserveAspectRatio="none" aria-hidden="true">
          {edges.map(({ from, to }) => (
            <path
              key={`${from.name} ${to.name}`}
              class={isFinished(from.name) ? "good" : "pending"}
              d={curve(from, to)}
            />
          ))}
        </svg>
        {boxes.map(({ name, needs, x, y }) => {
          const { state = "not spawned", step } = seatOf(name) ?? {};
          return (
            <button
              key={name}
              type="button"
              class={toneOf(state)}
              style={{ left: `${x}%`, top: `${y}px`, height: `${BOX_HEIGHT}px` }}
              title={needs.length > 0 ? `${name}, after ${needs.join(" and ")}` : name}
              disabled={!seatOf(name)}
              onClick={() => show(name)}
            >
              <strong>{name}</strong> <small>{state === "working" && step ? step : state}</small>
            </button>
          );
        })}
      </div>
    </Section>
  );
}

/** A stage to a row or more. Each task lies near those that it needs, so that few edges cross. */
function layOut(tasks: TaskView[]): Box[] {
  const boxes: Box[] = [];
  const pull = ({ needs }: TaskView) =>
    boxes.filter(({ name }) => needs.includes(name)).reduce((sum, { x }) => sum + x / needs.length, 0);
  let y = 0;
  for (const stage of [...new Set(tasks.map((task) => task.stage))].sort((a, b) => a - b)) {
    const left = tasks.filter((task) => task.stage === stage).sort((a, b) => pull(a) - pull(b));
    for (; left.length > 0; y += ROW_HEIGHT) {
      const row = left.splice(0, PER_ROW);
      boxes.push(...row.map((task, at) => ({ ...task, x: 50 + ((at - (row.length - 1) / 2) * 100) / PER_ROW, y })));
    }
  }
  return boxes;
}

/** An edge that passes a row swings aside, or it would seem to end at the box in between. */
function curve(from: Box, to: Box): string {
  const start = from.y + BOX_HEIGHT;
  const middle = (start + to.y) / 2;
  const swing = to.y - from.y > ROW_HEIGHT ? (from.x > 50 ? -24 : 24) : 0;
  return `M${from.x} ${start}C${from.x + swing} ${middle} ${to.x + swing} ${middle} ${to.x} ${to.y}`;
}
