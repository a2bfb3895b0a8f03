import type { Readable } from 'node:stream';
import type { FastifyReply, FastifyRequest } from 'fastify';
import type { ParsedInput, Reply, RouteName, ROUTES } from '../api/index.js';
import type { Account } from '../store/users.js';
import type { Translate } from '../../i18n/message.js';

/** A reply that is sent without JSON serialisation. */
export class RawReply {
  constructor(
    readonly type: string,
    readonly body: string | Readable,
    readonly headers: Readonly<Record<string, string>> = {},
  ) {}
}

/** An authorised request, with its parts validated. */
export interface HandlerInput<Name extends RouteName> {
  readonly account: (typeof ROUTES)[Name]['access'] extends 'anyone' ? Account | undefined : Account;
  readonly params: ParsedInput<Name, 'params'>;
  readonly query: ParsedInput<Name, 'query'>;
  readonly headers: ParsedInput<Name, 'headers'>;
  /** For an upload, the path of a temporary file that is deleted when the handler finishes. */
  readonly body: (typeof ROUTES)[Name] extends { upload: string } ? string : ParsedInput<Name, 'body'>;
  /** Puts a message into the caller's language. */
  readonly translate: Translate;
  readonly request: FastifyRequest;
  readonly reply: FastifyReply;
}

// eslint-disable-next-line @typescript-eslint/no-invalid-void-type -- a handler with no reply returns nothing
type HandlerResult<Name extends RouteName> = RawReply | (Reply<Name> extends undefined ? void : Reply<Name>);

/** A handler for each route of a table. */
export type Handlers<Table> = {
  readonly [Name in keyof Table & RouteName]: (
    call: HandlerInput<Name>,
  ) => HandlerResult<Name> | Promise<HandlerResult<Name>>;
};
