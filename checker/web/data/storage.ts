import { useReducer, useRef } from 'preact/hooks';
import { useSession } from './session.js';

/** Storage keys are prefixed with the user name, because classroom computers are shared. */
export function useStoragePrefix(): string {
  return `grundy/${useSession().user?.name ?? ''}/`;
}

type Stored = [value: string | undefined, set: (value: string) => void];

function useStorage(storage: Storage, name: string): Stored {
  const key = useStoragePrefix() + name;
  const unsaved = useRef(new Map<string, string>()).current;
  const [, redraw] = useReducer((count: number) => count + 1, 0);
  function set(value: string): void {
    try {
      storage.setItem(key, value);
      unsaved.delete(key);
    } catch {
      // The storage is full, so keep the value in memory.
      unsaved.set(key, value);
    }
    redraw(undefined);
  }
  return [unsaved.get(key) ?? storage.getItem(key) ?? undefined, set];
}

/** A string in localStorage, separate for each account. */
export function useLocalStorage(name: string): Stored {
  return useStorage(localStorage, name);
}

/** As `useLocalStorage`, but each browser tab has its own. */
export function useTabStorage(name: string): Stored {
  return useStorage(sessionStorage, name);
}
