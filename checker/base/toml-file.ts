import { parse, TomlError } from 'smol-toml';
import * as z from 'zod/mini';
import english from 'zod/v4/locales/en.js';
import { readText } from './content.js';
import { UsageError } from './errors.js';
import { MAX } from './limits.js';
import { displayPath } from './paths.js';

function parseToml(path: string): unknown {
  try {
    return parse(readText(path, MAX.yamlBytes), { integersAsBigInt: true, maxDepth: MAX.nesting });
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    throw new UsageError(`${displayPath(path)}:${error.line}: ${error.message.split('\n')[0] ?? ''}`);
  }
}

/** Reads a user's TOML file, in which integers are `bigint`. Throws a `UsageError` that names the line or the key. */
export function readTomlFile<Value>(path: string, schema: z.ZodMiniType<Value>): Value {
  z.config(english());
  const result = schema.safeParse(parseToml(path));
  if (result.success) return result.data;
  const { issues } = result.error;
  // A misspelt key is the cause of the missing one, so it is reported first.
  const issue = issues.find(({ code }) => code === 'unrecognized_keys') ?? issues[0];
  const parts = [displayPath(path), issue?.path.join('.'), issue?.message.replace('Invalid input: ', '')];
  throw new UsageError(parts.filter(Boolean).join(': '));
}
