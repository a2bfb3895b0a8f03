import { EditorState } from '@codemirror/state';
import { t } from '../i18n/translate.js';

/** CodeMirror's own texts. It puts a value in place of `$`. */
export const phrases = EditorState.phrases.of({
  'Control character': t('Control character'),
  'Go to line': t('Go to line'),
  'Selection deleted': t('Selection deleted'),
  close: t('close'),
  'current match': t('current match'),
  go: t('go'),
  'on line': t('on line'),
  'replaced $ matches': t('replaced $ matches'),
  'replaced match on line $': t('replaced match on line $'),
  Find: t('Find'),
  Replace: t('Replace'),
  all: t('all'),
  'by word': t('by word'),
  'match case': t('match case'),
  next: t('next'),
  previous: t('previous'),
  regexp: t('regexp'),
  'replace all': t('replace all'),
  replace: t('replace'),
});
