import type { VNode } from 'preact';
import { useLocation } from 'preact-iso/router';
import { useEffect, useRef, useState } from 'preact/hooks';
import { buildQuery } from '../data/request.js';

const TYPING_PAUSE_MS = 250;

/** A filter that is kept in the URL, so that it survives Back and can be linked to. Setting it removes `replaces`. */
export function useUrlFilter(key: string, ...replaces: string[]): [value: string, set: (value: string) => void] {
  const { path, query, route } = useLocation();
  const removed = Object.fromEntries(replaces.map((name) => [name, undefined]));
  return [query[key] ?? '', (value) => route(path + buildQuery({ ...query, ...removed, [key]: value }), true)];
}

interface SearchInputProps {
  readonly label: string;
  readonly value: string;
  /** Called with the trimmed text, when the user pauses. */
  readonly onChange: (value: string) => void;
}

export function SearchInput({ label, value, onChange }: SearchInputProps): VNode {
  const [typed, setTyped] = useState(value);
  const latest = useRef(onChange);
  latest.current = onChange;
  useEffect(() => setTyped((text) => (text.trim() === value ? text : value)), [value]);
  useEffect(() => {
    if (typed.trim() === value) return undefined;
    const timer = setTimeout(() => latest.current(typed.trim()), TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [typed, value]);
  return (
    <input
      type="search"
      aria-label={label}
      placeholder={label}
      value={typed}
      onInput={({ currentTarget }) => setTyped(currentTarget.value)}
    />
  );
}
