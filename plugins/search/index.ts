import { definePlugin } from "orchestration-kit";

export const search = definePlugin({ name: "search" });
