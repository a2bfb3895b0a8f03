import type { Root } from 'hast';
import type { Literal } from 'mdast';
import remarkGfm from 'remark-gfm';
import remarkMath from 'remark-math';
import remarkParse from 'remark-parse';
import remarkRehype from 'remark-rehype';
import { unified } from 'unified';
import { createFormula } from './formula.js';

export function parseToTree(source: string): Root {
  const processor = unified()
    .use(remarkParse)
    .use(remarkGfm, { singleTilde: false })
    .use(remarkMath)
    .use(remarkRehype, {
      // Ids get their prefix when the tree is sanitized.
      clobberPrefix: '',
      handlers: {
        html: (_, { value }: Literal) => ({ type: 'text', value }),
        math: (_, { value }: Literal) => createFormula(value, true),
        // The parser treats a one-line $$x$$ as inline, but authors mean display maths.
        inlineMath: (_, { value, position }: Literal) =>
          createFormula(value, source.startsWith('$$', position?.start.offset)),
      },
    });
  return processor.runSync(processor.parse(source));
}
