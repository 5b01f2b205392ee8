// Machines as network namespaces, each on a cable of its own to one hub. None has a route to anywhere else.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { onTestFinished } from "vitest";

async function namespace() {
  const holder = spawn("unshare", ["--net", "sh", "-c", "echo; exec sleep infinity"], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  onTestFinished(() => void holder.kill());
  await once(holder.stdout, "data");
  const enter = ["nsenter", `--net=/proc/${holder.pid}/ns/net`];
  const ip = (words) => execFileSync(enter[0], [enter[1], "ip", ...words.split(" ")]);
  ip("link set lo up");
  return { pid: holder.pid, enter, ip };
}

export async function network() {
  const hub = await namespace();
  let cables = 0;
  async function addMachine() {
    const machine = await namespace();
    const number = ++cables;
    const cable = `cable${number}`;
    hub.ip(`link add name ${cable} type veth peer name eth0 netns ${machine.pid}`);
    hub.ip(`address add 10.0.${number}.1/24 dev ${cable}`);
    machine.ip(`address add 10.0.${number}.2/24 dev eth0`);
    machine.ip("link set eth0 up");
    const plug = () => hub.ip(`link set ${cable} up`);
    plug();
    return {
      enter: machine.enter.join(" "),
      hub: `10.0.${number}.1`,
      plug,
      unplug: () => hub.ip(`link set ${cable} down`),
    };
  }
  return { enterHub: hub.enter, addMachine };
}
