import { closeBrackets, closeBracketsKeymap } from '@codemirror/autocomplete';
import { defaultKeymap, history, historyKeymap, indentWithTab } from '@codemirror/commands';
import { bracketMatching, indentOnInput, indentUnit } from '@codemirror/language';
import { highlightSelectionMatches, search, searchKeymap } from '@codemirror/search';
import { Compartment, EditorState, type Extension, type Transaction } from '@codemirror/state';
import {
  EditorView,
  highlightActiveLine,
  highlightSpecialChars,
  keymap,
  lineNumbers,
  placeholder,
} from '@codemirror/view';
import { t } from '../i18n/translate.js';
import { phrases } from './phrases.js';
import { highlighting, loadGrammar } from './syntax.js';
import { theme } from './theme.js';

export interface EditHandlers {
  readonly onChange: (text: string) => void;
  readonly onSubmit: () => void;
}

export interface CodeView {
  readonly setText: (text: string) => void;
  readonly setLanguage: (language: string) => Promise<void>;
  readonly destroy: () => void;
}

/** Handles typing over a selection. Chromium would otherwise write inline styles, which violate the page's CSP. */
function typeOverSelection({ inputType, data }: InputEvent, view: EditorView): boolean {
  const { from, to, empty } = view.state.selection.main;
  if (inputType !== 'insertText' || data === null || empty) return false;
  const insert = (): Transaction =>
    view.state.update(view.state.replaceSelection(data), { userEvent: 'input.type', scrollIntoView: true });
  const handlers = view.state.facet(EditorView.inputHandler);
  if (!handlers.some((handle) => handle(view, from, to, data, insert))) view.dispatch(insert());
  return true;
}

function createEditingExtensions({ onChange, onSubmit }: EditHandlers): Extension {
  const submit = (): boolean => {
    onSubmit();
    return true;
  };
  return [
    history(),
    closeBrackets(),
    indentOnInput(),
    indentUnit.of('    '),
    highlightActiveLine(),
    placeholder(t('Write your solution here, or open a file.')),
    keymap.of([{ key: 'Mod-Enter', run: submit }, ...closeBracketsKeymap, ...historyKeymap, indentWithTab]),
    EditorView.domEventHandlers({ beforeinput: typeOverSelection }),
    EditorView.updateListener.of(({ docChanged, state }) => {
      if (docChanged) onChange(state.doc.toString());
    }),
  ];
}

/** Mounts the editor in a shadow root, where CodeMirror uses adopted style sheets, which the page's CSP allows. */
export function mountCodeView(host: HTMLElement, initialText: string, editing: EditHandlers | undefined): CodeView {
  const root = host.attachShadow({ mode: 'open' });
  const grammar = new Compartment();
  const view = new EditorView({
    root,
    parent: root,
    // Set the text here instead of in a transaction, so that undo cannot remove it.
    doc: initialText,
    extensions: [
      editing ? createEditingExtensions(editing) : EditorState.readOnly.of(true),
      EditorView.contentAttributes.of({ 'aria-label': t('Source code'), tabindex: '0' }),
      keymap.of([...defaultKeymap, ...searchKeymap]),
      [lineNumbers(), highlightSpecialChars(), bracketMatching(), search(), highlightSelectionMatches()],
      [grammar.of([]), highlighting, theme, phrases],
    ],
  });
  let wanted = '';
  return {
    setText(text) {
      const { doc } = view.state;
      if (text !== doc.toString()) view.dispatch({ changes: { from: 0, to: doc.length, insert: text } });
    },
    async setLanguage(language) {
      wanted = language;
      const extension = await loadGrammar(language);
      if (wanted === language) view.dispatch({ effects: grammar.reconfigure(extension) });
    },
    destroy: () => view.destroy(),
  };
}
