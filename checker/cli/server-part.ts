import { type Command, InvalidArgumentError, Option } from 'commander';
import { JudgeError, UsageError } from '../base/errors.js';
import { loadBundle } from '../base/load-bundle.js';
import type * as Bundle from '../server/index.js';

type Parts = typeof Bundle.parts;

/** The server is a bundle of its own, so that other commands pay nothing for it. */
export async function withServerModule<Name extends keyof Parts, Value>(
  name: Name,
  work: (part: Awaited<ReturnType<Parts[Name]>>) => Value | Promise<Value>,
): Promise<Value> {
  const bundle = loadBundle('server') as typeof Bundle;
  try {
    return await work((await bundle.parts[name]()) as Awaited<ReturnType<Parts[Name]>>);
  } catch (error) {
    // It has its own copies of these classes.
    if (error instanceof bundle.UsageError) throw new UsageError(error.message);
    throw error instanceof bundle.JudgeError ? new JudgeError(error.message) : error;
  }
}

export function withDataOption(command: Command): Command {
  return command.option('--data <dir>', "the folder of the server's data", 'grundy-data');
}

export function urlWith(...schemes: string[]): (text: string) => string {
  return (text) => {
    const url = URL.parse(text);
    if (url?.hostname && schemes.includes(url.protocol.slice(0, -1))) return text;
    throw new InvalidArgumentError(`Expected ${schemes.map((scheme) => `${scheme}://HOST:PORT`).join(' or ')}.`);
  };
}

/** The variable keeps a password out of the list of processes. */
export function redisOption(description: string): Option {
  return new Option('--redis <url>', description).env('GRUNDY_REDIS').argParser(urlWith('redis', 'rediss'));
}
