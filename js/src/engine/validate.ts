// `extract()` promises valid data for any schema, so it needs all of JSON Schema. The engine checks only a part.
import { Validator } from "@cfworker/json-schema";

export function problems(schema: { $schema?: string }, data: unknown): string[] {
  const draft = /draft-0?4/.test(schema.$schema ?? "") ? "4" : "2020-12";
  const { errors } = new Validator(schema, draft, false).validate(data);
  return errors.map(({ instanceLocation, error }) => `${instanceLocation.replace("#", "data")}: ${error}`);
}
