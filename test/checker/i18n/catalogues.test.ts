import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { IntlMessageFormat } from 'intl-messageformat';
import ts from 'typescript';
import { describe, expect, test } from 'vitest';

const CHECKER = new URL('../../../checker/', import.meta.url).pathname;

/** The calls that take a message, with its place among the arguments and what is put before it. */
const CALLS = { t: [0], rich: [0], msg: [0], HttpError: [1], requireFound: [1, 'there is no such '] };

const ZOD_CHECK = /\.(?:regex|min|max|refine)$/;

function listLiterals(node?: ts.Node): string[] {
  if (node && ts.isConditionalExpression(node)) return [node.whenTrue, node.whenFalse].flatMap(listLiterals);
  // A text that is put together before it is translated has no entry, and so shows as missing.
  if (node && ts.isTemplateExpression(node)) return [node.getText()];
  return node && ts.isStringLiteralLike(node) ? [node.text] : [];
}

function findTemplates(path: string) {
  const found: string[] = [];
  function visit(node: ts.Node) {
    if ((ts.isCallExpression(node) || ts.isNewExpression(node)) && Object.hasOwn(CALLS, node.expression.getText())) {
      const [place, prefix = ''] = CALLS[node.expression.getText()];
      found.push(...listLiterals(node.arguments?.[place]).map((text) => prefix + text));
    }
    // The messages of the API's schemas, which the error handler translates.
    if (path.includes('/server/api/') && ts.isCallExpression(node) && ZOD_CHECK.test(node.expression.getText()))
      found.push(...listLiterals(node.arguments[1]));
    ts.forEachChild(node, visit);
  }
  visit(ts.createSourceFile(path, readFileSync(path, 'utf8'), ts.ScriptTarget.Latest, true));
  return found;
}

/** The names of a template's values and tags. */
function listNames(template: string) {
  const visit = (parts) =>
    parts.flatMap(({ type, value, children = [], options = {} }) => [
      ...(type === 0 || value === undefined ? [] : [value]),
      ...visit(children),
      ...Object.values(options).flatMap((option) => visit(option.value)),
    ]);
  return [...new Set(visit(new IntlMessageFormat(template, 'en').getAst()))].sort();
}

const sources = readdirSync(CHECKER, { recursive: true, encoding: 'utf8' })
  .filter((name) => /\.tsx?$/.test(name))
  .map((name) => join(CHECKER, name));

const isTranslatedByPages = (path: string) => /^(?:web\/|run\/check\/difference\.ts)/.test(path.slice(CHECKER.length));

describe.for([
  ['web/i18n', sources.filter(isTranslatedByPages)],
  ['server/locales', sources.filter((path) => !isTranslatedByPages(path))],
] as const)('the Chinese catalogue in %s', ([folder, files]) => {
  const templates = new Set(files.flatMap(findTemplates));
  const catalogue = JSON.parse(readFileSync(join(CHECKER, folder, 'zh.json'), 'utf8'));

  test('has every message', () => {
    expect([...templates].filter((template) => !catalogue[template])).toEqual([]);
  });

  test('has no unused message', () => {
    expect(Object.keys(catalogue).filter((template) => !templates.has(template))).toEqual([]);
  });

  test('uses the values and tags of the English', () => {
    for (const [english, chinese] of Object.entries<string>(catalogue))
      expect.soft(listNames(chinese), english).toEqual(listNames(english));
  });
});
