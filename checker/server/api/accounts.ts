import { z } from 'zod';
import { SingleLine, type RouteTable, Time } from './common.js';
import { LIMITS } from './limits.js';

/** Case is preserved, but names must be unique ignoring case. */
export const UserName = z
  .string()
  .trim()
  .normalize('NFKC')
  .regex(/^[\p{L}\p{N}][\p{L}\p{M}\p{N}_.@+-]{0,63}$/u, 'expected up to 64 letters, digits and "_.@+-"');

/** Case is preserved, but names must be unique ignoring case. A name is part of a URL, so it cannot be "..". */
export const GroupName = SingleLine.regex(/[\p{L}\p{N}]/u, 'expected a letter or a digit');

const Password = z.string().min(8, 'expected at least 8 characters').max(256);
const Secret = z.string().max(256);

const Role = z.enum(['contestant', 'admin']);

/** A worker account has a token and no password, and its role never changes. */
export const AccountKind = z.enum([...Role.options, 'worker']);
export type AccountKind = z.infer<typeof AccountKind>;

export const Person = z.object({ name: z.string(), displayName: z.string() });
export type Person = z.infer<typeof Person>;

export const User = Person.extend({ role: AccountKind, disabled: z.boolean() });
export type User = z.infer<typeof User>;

export const Settings = z.object({ registration: z.boolean().describe('Anyone may make an account.') });
export type Settings = z.infer<typeof Settings>;

export const Session = Settings.extend({
  user: User.nullable(),
  csrfToken: z.string().nullable().describe('With the cookie, send it as X-CSRF-Token in every request but a GET.'),
  needsAdmin: z.boolean().describe('There is no admin yet, and the server has printed the link that makes one.'),
  now: Time.describe("The server's clock."),
});
export type Session = z.infer<typeof Session>;

const NewAccount = z.object({ name: UserName, displayName: SingleLine.optional(), password: Password });

export const NewUser = NewAccount.extend({ password: Password.optional(), role: Role.default('contestant') });
export type NewUser = z.infer<typeof NewUser>;

export const CreatedUser = User.extend({
  password: z.string().nullable().describe('The password that was made up, if none was given. It is shown only once.'),
});
export type CreatedUser = z.infer<typeof CreatedUser>;

const IssuedPasswords = z.object({
  users: z.array(CreatedUser),
  csv: z.string().describe('The same accounts as a file to save and hand out.'),
});

const ByName = z.object({ name: UserName });

export const ACCOUNT_ROUTES = {
  'GET /api/v1/session': { summary: 'Who is signed in', access: 'anyone', reply: Session },
  'POST /api/v1/session': {
    summary: 'Sign in, which sets the cookie',
    access: 'anyone',
    body: z.object({ name: z.string().max(256), password: Secret }),
    reply: Session,
  },
  'DELETE /api/v1/session': { summary: 'Sign out', access: 'user' },
  'POST /api/v1/setup': {
    summary: 'Make the first admin with the token of the link /setup#TOKEN, and sign in',
    access: 'anyone',
    body: NewAccount.extend({ token: Secret }),
    status: 201,
    reply: Session,
  },
  'POST /api/v1/registrations': {
    summary: 'Make an account while registration is open, and sign in',
    access: 'anyone',
    body: NewAccount,
    status: 201,
    reply: Session,
  },
  'POST /api/v1/password-resets': {
    summary: 'Set a password with the token of the link /reset#TOKEN, and sign in',
    access: 'anyone',
    body: z.object({ token: Secret, password: Password }),
    reply: Session,
  },
  'PUT /api/v1/account/password': {
    summary: "Change one's password, which ends all other sessions",
    access: 'user',
    body: z.object({ current: Secret, password: Password }),
    reply: Session,
  },
  'POST /api/v1/account/token': {
    summary: "Replace one's API token",
    access: 'user',
    status: 201,
    reply: z.object({ token: z.string() }),
  },
} as const satisfies RouteTable;

export const USER_ROUTES = {
  'GET /api/v1/users': { summary: 'List the accounts', access: 'admin', reply: z.array(User) },
  'POST /api/v1/users': { summary: 'Make an account', access: 'admin', body: NewUser, status: 201, reply: CreatedUser },
  'POST /api/v1/user-imports': {
    summary: 'Make all the accounts of a CSV file, or none. Its columns are username, display name, password and group',
    access: 'admin',
    upload: 'text/csv',
    bodyBytes: LIMITS.csvBytes,
    status: 201,
    reply: IssuedPasswords.extend({
      groups: z.array(z.string()).describe('The groups that the file names. Those that were missing have been made.'),
      ignoredColumns: z.array(z.string()).describe('The columns that hold something and were not used.'),
    }),
  },
  'POST /api/v1/password-issues': {
    summary: 'Give all these accounts new passwords, or none. Their sessions and tokens end',
    access: 'admin',
    body: z.object({ names: z.array(UserName).min(1).max(LIMITS.csvRows) }),
    bodyBytes: LIMITS.csvBytes,
    status: 201,
    reply: IssuedPasswords,
  },
  'PATCH /api/v1/users/:name': {
    summary: 'Change the given fields of an account. Disabling it ends its sessions and tokens for good',
    access: 'admin',
    params: ByName,
    body: z.object({ displayName: SingleLine, role: Role, disabled: z.boolean() }).partial(),
    reply: User,
  },
  'POST /api/v1/users/:name/reset-link': {
    summary: 'Make a one-time link that sets a new password',
    access: 'admin',
    params: ByName,
    status: 201,
    reply: z.object({ path: z.string().describe('/reset#TOKEN'), expiresAt: Time }),
  },
  'PUT /api/v1/settings': { summary: 'Change the settings', access: 'admin', body: Settings, reply: Settings },
} as const satisfies RouteTable;
