// What only the user can deal with: questions, permissions, seats that have failed, and mail.
import type { QuestionView, RunView } from "../protocol.ts";
import { Composer, type RunProps, Section, State, toneOf, useAction } from "./parts.tsx";

export function Waiting({ run, show }: RunProps) {
  const { act, outcome } = useAction(run);
  const troubled = run.seats.filter(({ state }) => state === "failed" || state === "stuck");
  const count = run.questions.length + troubled.length + run.mail.length;
  if (count === 0) return <p class="calm">Nothing waits for you.</p>;
  return (
    <Section title="Waiting for you" aside={String(count)}>
      <div class="cards">
        {run.questions.map((question) => (
          <Question key={question.id} run={run} question={question} />
        ))}
        {troubled.map(({ address, state, detail }) => (
          <article key={address} class={toneOf(state)}>
            <h3>
              {address} <State state={state} />
            </h3>
            <p class="text">{detail}</p>
            <div class="row">
              <button type="button" onClick={() => show(address)}>
                Open {address}
              </button>
            </div>
          </article>
        ))}
        {run.mail.length > 0 && (
          <article class="busy">
            {run.mail.map(({ id, from, text }) => (
              <div key={id}>
                <h3>
                  Mail <small>from {from}</small>
                </h3>
                <p class="text">{text}</p>
              </div>
            ))}
            <div class="row">
              <button type="button" onClick={() => act({ kind: "read" })}>
                Mark as read
              </button>
            </div>
            {outcome}
          </article>
        )}
      </div>
    </Section>
  );
}

function Question({ run, question: { id, from, text, grants } }: { run: RunView; question: QuestionView }) {
  const { act, outcome } = useAction(run);
  const answer = (reply: string) => act({ kind: "answer", id, text: reply });
  return (
    <article class="warn" aria-label={id}>
      <h3>
        {grants ? "Permission" : "Question"}{" "}
        <small>
          {id} from {from}
        </small>
      </h3>
      {grants ? <pre>{text}</pre> : <p class="text">{text}</p>}
      {grants?.length === 0 && (
        <p class="quiet">No rule allows just this call. Do it yourself, or say what to do instead.</p>
      )}
      {grants && grants.length > 0 && (
        <>
          <p class="quiet text">
            A yes allows <code>{grants.join(" and ")}</code>
          </p>
          <div class="row">
            <button type="button" class="primary" onClick={() => answer("yes")}>
              Allow
            </button>
            <button type="button" onClick={() => answer("yes, always")}>
              Allow to all seats
            </button>
            <button type="button" onClick={() => answer("no")}>
              Refuse
            </button>
          </div>
        </>
      )}
      {grants ? (
        <Composer label="Or say what to do instead" button="Send" onSend={(advice) => answer(`no: ${advice}`)} />
      ) : (
        <Composer label="Your answer" button="Answer" onSend={answer} />
      )}
      {outcome}
    </article>
  );
}
