import { useReducer, useRef } from 'preact/hooks';
import { useSession } from './session.js';

/** What this browser keeps is kept apart for each account, since a classroom shares its machines. */
export function useStoragePrefix(): string {
  return `grundy/${useSession().user?.name ?? ''}/`;
}

/** Text that this browser keeps. */
export function useLocalStorage(name: string): [value: string | undefined, set: (value: string) => void] {
  const key = useStoragePrefix() + name;
  const unsaved = useRef(new Map<string, string>()).current;
  const [, redraw] = useReducer((count: number) => count + 1, 0);
  function set(value: string): void {
    try {
      localStorage.setItem(key, value);
      unsaved.delete(key);
    } catch {
      // The browser's storage is full.
      unsaved.set(key, value);
    }
    redraw(undefined);
  }
  return [unsaved.get(key) ?? localStorage.getItem(key) ?? undefined, set];
}
