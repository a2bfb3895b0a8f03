import type { InputHTMLAttributes, TargetedSubmitEvent, TextareaHTMLAttributes, VNode } from 'preact';
import { useId, useState } from 'preact/hooks';
import { t } from '../i18n/translate.js';
import { useAsyncAction } from './action.js';
import { ErrorNotice, Notice, type WithChildren } from './page.js';

/** A form's values, by field name. */
export interface FormValues {
  readonly text: (name: string) => string;
  readonly has: (name: string) => boolean;
  /** Returns the chosen file with this media type, instead of the one that the browser guessed. */
  readonly file: (name: string, type: string) => File;
}

function readFormValues(form: HTMLFormElement): FormValues {
  const data = new FormData(form);
  return {
    text: (name) => (data.get(name) as string | null) ?? '',
    has: (name) => data.has(name),
    file(name, type) {
      const file = data.get(name) as File;
      return new File([file], file.name, { type });
    },
  };
}

interface FormProps extends WithChildren {
  /** The label of the submit button. */
  readonly action: string;
  /** Resolves with `false` if the user cancelled. */
  readonly onSubmit: (entries: FormValues) => Promise<unknown>;
  /** The message to show on success. */
  readonly done?: string;
  /** Whether to reset the fields on success. */
  readonly clears?: boolean;
  readonly onCancel?: () => void;
}

export function Form({ action, onSubmit, done, clears, onCancel, children }: FormProps): VNode {
  const { runAction, isBusy, error } = useAsyncAction();
  const [isDone, setDone] = useState(false);
  function submit(event: TargetedSubmitEvent<HTMLFormElement>): void {
    event.preventDefault();
    const form = event.currentTarget;
    runAction(async () => {
      setDone(false);
      if ((await onSubmit(readFormValues(form))) === false) return;
      setDone(true);
      if (clears) form.reset();
    });
  }
  return (
    <form class="stack" onSubmit={submit} onInput={() => setDone(false)}>
      {children}
      <ErrorNotice error={error} />
      {isDone && done && <Notice tone="good">{done}</Notice>}
      <div class="row">
        <button class="primary" aria-disabled={isBusy}>
          {isBusy ? `${action}…` : action}
        </button>
        {onCancel && (
          <button type="button" onClick={onCancel}>
            {t('Cancel')}
          </button>
        )}
      </div>
    </form>
  );
}

interface Labels {
  readonly label: string;
  readonly hint?: string;
}

function Field({
  label,
  hint,
  control,
}: Labels & { control: (attributes: { id: string; 'aria-describedby'?: string }) => VNode }): VNode {
  const id = useId();
  const hintId = hint && `${id}-hint`;
  return (
    <div class="field">
      <label for={id}>{label}</label>
      {control({ id, 'aria-describedby': hintId })}
      {hint && (
        <p id={hintId} class="muted small">
          {hint}
        </p>
      )}
    </div>
  );
}

export function Input({ label, hint, ...rest }: Labels & InputHTMLAttributes): VNode {
  return <Field label={label} hint={hint} control={(attributes) => <input {...attributes} {...rest} />} />;
}

export function TextArea({ label, hint, ...rest }: Labels & TextareaHTMLAttributes): VNode {
  return <Field label={label} hint={hint} control={(attributes) => <textarea rows={3} {...attributes} {...rest} />} />;
}

interface SelectProps extends Labels {
  readonly name: string;
  readonly options: readonly (readonly [value: string, label: string])[];
  readonly initial?: string;
}

export function Select({ label, hint, name, options, initial }: SelectProps): VNode {
  const [value, setValue] = useState(initial ?? options[0]?.[0]);
  const control = (attributes: object): VNode => (
    <select {...attributes} name={name} value={value} onInput={({ currentTarget }) => setValue(currentTarget.value)}>
      {options.map(([option, text]) => (
        <option value={option}>{text}</option>
      ))}
    </select>
  );
  return <Field label={label} hint={hint} control={control} />;
}

interface CheckboxProps extends WithChildren {
  readonly name?: string;
  readonly checked?: boolean;
  readonly defaultChecked?: boolean;
  readonly onChange?: (isChecked: boolean) => void;
}

export function Checkbox({ children, onChange, ...rest }: CheckboxProps): VNode {
  return (
    <label class="check">
      <input type="checkbox" {...rest} onInput={({ currentTarget }) => onChange?.(currentTarget.checked)} />
      {children}
    </label>
  );
}

/** A checkbox that saves immediately, and reverts if the request fails. */
export function Toggle({
  isOn,
  save,
  children,
}: WithChildren & { isOn: boolean; save: (isOn: boolean) => Promise<unknown> }): VNode {
  const { runAction, isBusy, error } = useAsyncAction();
  const [wanted, setWanted] = useState(isOn);
  function change(isChecked: boolean): void {
    setWanted(isChecked);
    runAction(() => save(isChecked));
  }
  return (
    <>
      <Checkbox checked={isBusy ? wanted : isOn} onChange={change}>
        {children}
      </Checkbox>
      <ErrorNotice error={error} />
    </>
  );
}
