import { dotnet } from "./dotnet.ts";
import { general } from "./general.ts";
import { python } from "./python.ts";
import { react } from "./react.ts";

export const presets = [react, python, dotnet, general];
