import { errorMessage } from '../../base/errors.js';
import { msg } from '../../i18n/message.js';
import type { RejudgeScope } from '../api/index.js';
import { HttpError } from '../base/http-error.js';
import type { ServerContext } from './server-context.js';

/** Updates the problems' copies. Throws if a problem or a language is missing or broken, as every verdict would be JE. */
export async function prepareRejudge(context: ServerContext, scope: RejudgeScope): Promise<void> {
  const { intake } = context;
  for (const id of intake.listProblemsIn(scope)) {
    await context.copies.update(id).catch((error: unknown) => {
      throw new HttpError(409, errorMessage(error));
    });
  }
  const known = context.listLanguages().map(({ id }) => id);
  const missing = context.workerRegistry
    ? []
    : intake.listLanguagesIn(scope).filter((language) => !known.includes(language));
  if (missing.length > 0)
    throw new HttpError(
      409,
      msg('the server no longer has {languages}, so nothing was rejudged', { languages: missing.join(', ') }),
    );
}
