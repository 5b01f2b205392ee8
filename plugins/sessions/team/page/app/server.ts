// The page's calls on its server. Addresses are relative, so each carries the token.
import { useEffect, useState } from "preact/hooks";
import type { Action } from "../protocol.ts";

const UNREACHABLE = "The page has lost its server. Run orch team page again, and open the new address.";

async function call<Data>(address: string, init?: RequestInit): Promise<Data> {
  const response = await fetch(address, init).catch(() => undefined);
  if (!response || response.status === 403) throw new Error(UNREACHABLE);
  const data = await response.json();
  if (!response.ok) throw new Error(data.error);
  return data;
}

export async function post(run: number, action: Action): Promise<string> {
  const init = {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify({ run, action }),
  };
  return (await call<{ text: string }>("act", init)).text;
}

/** Keeps something up to date. On an error, the last data stays in view. */
export function usePolled<Data>(name: string, query: Record<string, string>, everyMs = 1000) {
  const address = `${name}?${new URLSearchParams(query)}`;
  const [result, setResult] = useState<{ data?: Data; error?: string }>({});
  useEffect(() => {
    let isWanted = true;
    const poll = async () => {
      if (!isWanted) return;
      const news = await call<Data>(address).then(
        (data) => ({ data, error: undefined }),
        (error: Error) => ({ error: error.message }),
      );
      if (isWanted) setResult((old) => ({ ...old, ...news }));
      setTimeout(poll, everyMs);
    };
    poll();
    return () => {
      isWanted = false;
    };
  }, [address, everyMs]);
  return result;
}
