// The address of the database. It lets its holder run commands on every worker, so it is kept only in memory.
import { UserError } from "orchestration-kit";

const VARIABLE = "ORCH_DATABASE_URL";

export const HOW_TO_START = `Install PostgreSQL and start it, as with \`sudo apt install postgresql\`. Then, at home and on each worker: export ${VARIABLE}=postgres://USER:PASSWORD@HOST/DATABASE`;

export const HOW_TO_GET_IN = `Check the user, password and database in ${VARIABLE}, that the user owns the database, and that pg_hba.conf admits this machine.`;

let address: string | undefined;

/** Takes it out of the environment, which every session, test and hook would inherit. */
export function hideAddress(): void {
  address = process.env[VARIABLE] || address;
  delete process.env[VARIABLE];
}

export function expectAddress(): string {
  hideAddress();
  if (!address) throw new UserError(`workers need a database, and ${VARIABLE} is not set.`, HOW_TO_START);
  const url = URL.canParse(address) ? new URL(address) : undefined;
  if (url && /^postgres(?:ql)?:$/.test(url.protocol) && url.pathname.length > 1) return address;
  throw new UserError(
    `${VARIABLE} is not the address of a PostgreSQL database.`,
    "Write it as postgres://USER:PASSWORD@HOST/DATABASE, with %40 for an @ in the password, and so on.",
  );
}

/** For the loop, which alone is given it. */
export const addressVariable = (): Record<string, string> => ({ [VARIABLE]: expectAddress() });

/** The driver's errors quote the parts of the address, and what its host resolved to. */
export function withoutAddress(text: string): string {
  const { hostname, password } = new URL(expectAddress());
  const general = text.replace(/postgres(?:ql)?:\/\/\S+|\S*[\d\]]:\d{2,5}\b|"[^"]*"|\S*\.s\.PGSQL\S*/g, "…");
  return [password, hostname].filter(Boolean).reduce((rest, part) => rest.replaceAll(part, "…"), general);
}
