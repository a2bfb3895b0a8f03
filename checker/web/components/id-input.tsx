import type { VNode } from 'preact';
import { t } from '../i18n/translate.js';
import { Input } from './form.js';

/** The optional id of a new problem or contest. The placeholder says what it is made from if it is left empty. */
export function IdInput(props: { hint: string; placeholder: string }): VNode {
  return <Input label={t('Id')} name="id" pattern="[a-z0-9][a-z0-9_\-]*" autocapitalize="none" {...props} />;
}
