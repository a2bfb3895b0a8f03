/** Tracks the resources whose last refresh failed, so that the page can say that it shows old data. */
import { useEffect, useState } from 'preact/hooks';

const failures = new Map<object, Error>();
const listeners = new Set<(error: Error | undefined) => void>();

export function setOutdated(resource: object, error: Error | undefined): void {
  if (error) failures.set(resource, error);
  else failures.delete(resource);
  const [first] = failures.values();
  for (const listener of listeners) listener(first);
}

/** Why some part of the page is out of date, if one is. */
export function useOutdated(): Error | undefined {
  const [error, setError] = useState<Error>();
  useEffect(() => {
    listeners.add(setError);
    return () => void listeners.delete(setError);
  }, []);
  return error;
}
