import { randomBytes, randomInt, scrypt, type ScryptOptions, timingSafeEqual } from 'node:crypto';
import { promisify } from 'node:util';
import pLimit from 'p-limit';
import { MIB } from '../../base/limits.js';

type Cost = readonly [N: number, r: number, p: number];

const COST: Cost = [2 ** 15, 8, 3];
/** A made-up password has 79 bits, so less work protects it, and a whole class is imported in seconds. */
const MADE_UP_COST: Cost = [2 ** 12, 8, 1];
/** Without the characters that are mistaken for each other on paper. */
const ALPHABET = 'abcdefghjkmnpqrstuvwxyz23456789';

/** Hashing shares Node's four threads with the reading of files, which the pages need. */
export const HASHES_AT_ONCE = 2;
const inTurn = pLimit(HASHES_AT_ONCE);
const scryptAsync = promisify<string, string, number, ScryptOptions, Buffer>(scrypt);

function derive(password: string, salt: string, [N, r, p]: Cost): Promise<Buffer> {
  return inTurn(() => scryptAsync(password.normalize('NFKC'), salt, 32, { N, r, p, maxmem: 256 * MIB }));
}

export async function hashOf(password: string, cost = COST): Promise<string> {
  const salt = randomBytes(16).toString('base64');
  return ['scrypt', cost.join(), salt, (await derive(password, salt, cost)).toString('base64')].join('$');
}

export async function madeUpPassword(): Promise<{ password: string; hash: string }> {
  const group = (): string => Array.from({ length: 4 }, () => ALPHABET[randomInt(ALPHABET.length)]).join('');
  const password = Array.from({ length: 4 }, group).join('-');
  return { password, hash: await hashOf(password, MADE_UP_COST) };
}

/** With no hash to match, it takes as long to say no. */
export async function matches(password: string, hash: string | undefined): Promise<boolean> {
  const [, cost = COST.join(), salt = '', key] = hash?.split('$') ?? [];
  const derived = await derive(password, salt, cost.split(',').map(Number) as unknown as Cost);
  return key !== undefined && timingSafeEqual(derived, Buffer.from(key, 'base64'));
}
