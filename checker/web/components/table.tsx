import type { ComponentChildren, VNode } from 'preact';
import { t } from '../i18n/translate.js';
import { Empty } from './page.js';

export interface Column<Row> {
  readonly title: string;
  readonly cell: (row: Row) => ComponentChildren;
  /** `main` marks the row's name, `number` aligns right, `fit` shrinks to fit, and `wide-only` is hidden on a phone. */
  readonly class?: string;
}

interface TableProps<Row> {
  readonly label: string;
  readonly rows: readonly Row[];
  readonly getKey: (row: Row) => string | number;
  readonly columns: readonly (Column<Row> | false)[];
  /** The message to show when there are no rows. */
  readonly empty?: string;
}

export function Table<Row>({ label, rows, getKey, columns, empty }: TableProps<Row>): VNode | null {
  if (rows.length === 0) return empty === undefined ? null : <Empty>{empty}</Empty>;
  const shown = columns.filter((column) => column !== false);
  return (
    <div class="table">
      <table aria-label={label}>
        <thead>
          <tr>
            {shown.map((column) => (
              <th scope="col" class={column.class}>
                {column.title}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <tr key={getKey(row)}>
              {shown.map((column) => (
                <td class={column.class}>{column.cell(row)}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

export const PAGE_ROWS = 100;

/** Moves through `total` rows, a page at a time. Pages count from 0. */
export function Pager({
  page,
  total,
  onChange,
}: {
  page: number;
  total: number;
  onChange: (page: number) => void;
}): VNode | null {
  const pages = Math.ceil(total / PAGE_ROWS);
  if (pages <= 1 && page === 0) return null;
  const renderStepButton = (label: string, to: number): VNode => {
    const isPossible = to >= 0 && (to < pages || to < page);
    return (
      <button aria-disabled={!isPossible} onClick={() => isPossible && onChange(to)}>
        {label}
      </button>
    );
  };
  return (
    <div class="row">
      {renderStepButton(t('Previous'), page - 1)}
      <select
        aria-label={t('Rows shown')}
        value={page}
        onChange={({ currentTarget }) => onChange(Number(currentTarget.value))}
      >
        {Array.from({ length: pages }, (_, at) => (
          <option value={at}>
            {t('{first}–{last} of {total}', {
              first: at * PAGE_ROWS + 1,
              last: Math.min(total, (at + 1) * PAGE_ROWS),
              total,
            })}
          </option>
        ))}
      </select>
      {renderStepButton(t('Next'), page + 1)}
    </div>
  );
}
