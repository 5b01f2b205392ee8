// A helper thread of a large first run.
import { serveExtraction } from "../core/pipeline/extract/worker.ts";
import { catalog } from "../presets/catalog.ts";

void serveExtraction(catalog);
