import { useReducer, useRef } from 'preact/hooks';
import { useVisit } from './session.js';

/** What this browser keeps is kept apart for each account, since a classroom shares its machines. */
export function useStoragePrefix(): string {
  return `grundy/${useVisit().user?.name ?? ''}/`;
}

/** Text that this browser keeps. */
export function useStored(name: string): [value: string | undefined, set: (value: string) => void] {
  const key = useStoragePrefix() + name;
  const unkept = useRef(new Map<string, string>()).current;
  const [, redraw] = useReducer((count: number) => count + 1, 0);
  function set(value: string): void {
    try {
      localStorage.setItem(key, value);
      unkept.delete(key);
    } catch {
      // The browser's storage is full.
      unkept.set(key, value);
    }
    redraw(undefined);
  }
  return [unkept.get(key) ?? localStorage.getItem(key) ?? undefined, set];
}
