import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Contest } from '../../server/api/index.js';
import { Checkbox } from '../components/form.js';
import { Loaded } from '../components/page.js';
import { useResource } from '../data/resource.js';
import { t } from '../i18n/translate.js';
import { pickTitle, useReadingLanguage } from '../text/reading-language.js';

/** `labelled` is set once the contest has started. Its problems then keep their labels, whatever is selected. */
export function ProblemChoice({
  initial,
  labelled,
}: {
  initial: readonly string[];
  labelled?: Contest['problems'];
}): VNode {
  const [language] = useReadingLanguage();
  const [chosen, setChosen] = useState(initial);
  const getMarker = (id: string): string | number =>
    labelled ? (labelled.find((problem) => problem.id === id)?.label ?? t('New')) : chosen.indexOf(id) + 1;
  function select(id: string): void {
    const kept = labelled ? initial.filter((other) => other === id || chosen.includes(other)) : [];
    setChosen([...new Set([...kept, ...chosen, id])]);
  }
  return (
    <fieldset>
      <legend>
        {labelled ? t('Problems, which keep their letters') : t('Problems, in the order that you tick them')}
      </legend>
      <input type="hidden" name="problems" value={JSON.stringify(chosen)} />
      <Loaded from={useResource('GET /api/v1/problems')}>
        {(problems) => (
          <div class="choices">
            {problems.map((problem) => (
              <Checkbox
                key={problem.id}
                checked={chosen.includes(problem.id)}
                onChange={(isOn) => (isOn ? select(problem.id) : setChosen(chosen.filter((id) => id !== problem.id)))}
              >
                {pickTitle(problem, language)}
                {chosen.includes(problem.id) && (
                  <span class="badge info" aria-hidden>
                    {getMarker(problem.id)}
                  </span>
                )}
              </Checkbox>
            ))}
          </div>
        )}
      </Loaded>
    </fieldset>
  );
}
