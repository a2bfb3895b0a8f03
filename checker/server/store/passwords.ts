import { randomBytes, randomInt, scrypt, type ScryptOptions, timingSafeEqual } from 'node:crypto';
import { promisify } from 'node:util';
import pLimit from 'p-limit';
import { MIB } from '../../base/limits.js';

type Cost = readonly [N: number, r: number, p: number];

const COST: Cost = [2 ** 15, 8, 3];
/**
 * A generated password has 79 bits of entropy, so a cheaper hash is safe. A whole class can then be imported in
 * seconds.
 */
const GENERATED_COST: Cost = [2 ** 12, 8, 1];
/** Omits characters that look alike in print. */
const ALPHABET = 'abcdefghjkmnpqrstuvwxyz23456789';

/** Leaves two of libuv's four threads free for serving files. */
export const MAX_CONCURRENT_HASHES = 2;
const limitConcurrency = pLimit(MAX_CONCURRENT_HASHES);
const scryptAsync = promisify<string, string, number, ScryptOptions, Buffer>(scrypt);

function deriveKey(password: string, salt: string, [N, r, p]: Cost): Promise<Buffer> {
  return limitConcurrency(() => scryptAsync(password.normalize('NFKC'), salt, 32, { N, r, p, maxmem: 256 * MIB }));
}

export async function hashPassword(password: string, cost = COST): Promise<string> {
  const salt = randomBytes(16).toString('base64');
  return ['scrypt', cost.join(), salt, (await deriveKey(password, salt, cost)).toString('base64')].join('$');
}

export async function generatePassword(): Promise<{ password: string; hash: string }> {
  const group = (): string => Array.from({ length: 4 }, () => ALPHABET[randomInt(ALPHABET.length)]).join('');
  const password = Array.from({ length: 4 }, group).join('-');
  return { password, hash: await hashPassword(password, GENERATED_COST) };
}

/** Hashes the password even if `hash` is undefined, so that timing does not reveal whether an account exists. */
export async function verifyPassword(password: string, hash: string | undefined): Promise<boolean> {
  const [, cost = COST.join(), salt = '', key] = hash?.split('$') ?? [];
  const derived = await deriveKey(password, salt, cost.split(',').map(Number) as unknown as Cost);
  return key !== undefined && timingSafeEqual(derived, Buffer.from(key, 'base64'));
}
