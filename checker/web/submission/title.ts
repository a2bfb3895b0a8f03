import type { ProblemSummary } from '../../server/api/index.js';
import { pickTitle, useReadingLanguage } from '../text/reading-language.js';

/** Returns a function that picks a problem's title for the reader. It gives the id if the titles are hidden. */
export function useTitlePicker(): (id: string, names: ProblemSummary['names'] | undefined) => string {
  const [language] = useReadingLanguage();
  return (id, names = {}) => pickTitle({ id, names }, language);
}
