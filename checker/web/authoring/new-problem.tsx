import type { VNode } from 'preact';
import { useLocation } from 'preact-iso/router';
import { useState } from 'preact/hooks';
import { chooseUnusedName } from '../../base/unused-name.js';
import { Dialog } from '../components/action.js';
import { Form, type FormValues, Input } from '../components/form.js';
import { slugify } from '../components/format.js';
import { buildPath } from '../data/paths.js';
import { callApi } from '../data/request.js';
import { locale } from '../i18n/locale.js';
import { t } from '../i18n/translate.js';
import { IdInput } from '../components/id-input.js';

/** It leaves room for the number that makes an id unique. */
const MAX_STEM_LENGTH = 56;

async function chooseId(title: string): Promise<string> {
  const problems = await callApi('GET /api/v1/problems');
  const stem = slugify(title).slice(0, MAX_STEM_LENGTH) || 'problem';
  return chooseUnusedName(stem, (other) => problems.some(({ id }) => id === other));
}

export function NewProblemButton(): VNode {
  const { route } = useLocation();
  const [isOpen, setOpen] = useState(false);
  async function create({ text }: FormValues): Promise<void> {
    const title = text('title');
    const id = text('id') || (await chooseId(title));
    await callApi('POST /api/v1/problems', { body: { id, title, language: locale } });
    route(buildPath('admin', 'problems', id));
  }
  return (
    <>
      <button class="primary" onClick={() => setOpen(true)}>
        {t('New problem')}
      </button>
      {isOpen && (
        <Dialog title={t('New problem')} onClose={() => setOpen(false)}>
          <Form action={t('Create')} onSubmit={create} onCancel={() => setOpen(false)}>
            <Input label={t('Title')} name="title" maxLength={100} required />
            <IdInput
              hint={t('Of a-z, 0-9, - and _. It is part of the address, and cannot be changed.')}
              placeholder={t('Made from the title')}
            />
          </Form>
        </Dialog>
      )}
    </>
  );
}
