// Prints the JSON Schema of grade.yaml. `npm run schema` puts it in runner/grade.schema.json.
import * as z from "zod";
import { manifestSchema } from "../src/problem/formats/manifest-schema.ts";

console.log(
  JSON.stringify({
    title: "grade.yaml",
    ...z.toJSONSchema(manifestSchema, { io: "input", target: "draft-7" }),
  }),
);
