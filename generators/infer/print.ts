/** Writes a structure, with the facts about its values, in the notation. */
import { isRelaxed, type Latitude } from './extrapolate.js';
import { findGraphKind, type GraphKind } from './print-graph.js';
import { IntegerPrinter, type Naming } from './print-integer.js';
import { findVocabulary, printLetters, printLiteral } from './print-word.js';
import {
  type Choice,
  isBlock,
  listLists,
  type Line,
  type Node,
  type Repeat,
  type Row,
  type Value,
} from './structure/structure.js';
import { printTerm } from './structure/terms.js';
import type { ListFacts } from './survey/list-facts.js';
import type { Survey } from './survey/survey.js';
import type { ValueFacts } from './survey/value-facts.js';
import type { WordFacts } from './survey/word-facts.js';

const NAMES = { cases: 't', count: 'nmkq', value: 'xyzwcdfhjlr', array: 'abcdp', word: 'stuvw', grid: 'gh' };

/** Where a value is. */
interface Place {
  /** Its innermost list. */
  readonly list?: Row | Repeat | undefined;
  /** Each item of that list has it. */
  readonly isComplete: boolean;
  /** The most values that it could have in one input. */
  readonly maxItems: number;
  readonly depth: number;
}

function printReal({ reals, integers }: ValueFacts): string {
  const min = Math.min(reals.min, integers.min);
  const max = Math.max(reals.max, integers.max);
  // Beyond 15 digits, a bound could be rounded inwards.
  const isExact = Math.max(-min, max) * 10 ** reals.decimals < 1e15;
  const bounds = isExact ? [min, max] : [Math.floor(min) - Number(min < 0), Math.ceil(max) + 1];
  return bounds.map((bound) => bound.toFixed(reals.decimals)).join('..');
}

class Printer {
  /** How later bounds refer to each id. */
  readonly #references = new Map<number, string>();
  readonly #taken = new Set(['u', 'v']);
  readonly #naming: Naming;
  readonly #graphs = new Map<Repeat, GraphKind>();
  readonly #sizeIds = new Set<number>();
  readonly #caseIds = new Set<number>();

  constructor(
    private readonly survey: Survey,
    private readonly latitude: Latitude,
  ) {
    this.#naming = {
      nameOf: (id) => this.#references.get(id) ?? '',
      isUsable: (id) => this.#references.has(id),
      isCount: (id) => this.#sizeIds.has(id) && !this.#caseIds.has(id),
      latitude,
    };
    for (const list of listLists(survey.structure.nodes)) {
      this.#references.set(list.id, 'i');
      const isInteger = (id: number): boolean => survey.values[id]?.type === 'integer';
      const graph = list.kind === 'repeat' ? findGraphKind(list, this.#getFacts(list), isInteger) : undefined;
      if (graph) this.#graphs.set(list as Repeat, graph);
      for (const id of [...(list.count?.term.ids ?? []), ...(graph?.size.ids ?? [])]) this.#sizeIds.add(id);
      if (isBlock(list)) for (const id of list.count?.term.ids ?? []) this.#caseIds.add(id);
    }
    survey.values.forEach(({ type, words }) => {
      const { outerRelations, innerRelations } = (type === 'word' ? words?.lengths : undefined) ?? {};
      const equation = outerRelations?.findEquation(2) ?? innerRelations?.findEquation(2);
      for (const id of equation?.term.ids ?? []) this.#sizeIds.add(id);
    });
  }

  printNodes(nodes: readonly Node[], place: Place): string {
    const lines = nodes.map((node) => {
      if (node.kind === 'repeat') return this.#printRepeat(node, place);
      const text = node.kind === 'line' ? this.#printLine(node, place) : this.#printChoice(node, place, nodes.length);
      const { withGap, withoutGap } = this.survey;
      return node.kind === 'line' && withGap.has(node) && !withoutGap.has(node) ? `"" / ${text}` : text;
    });
    return lines.join(' / ');
  }

  #getFacts({ id }: Row | Repeat): ListFacts {
    return this.survey.lists[id] as ListFacts;
  }

  #createName(kind: keyof typeof NAMES): string {
    for (let round = 1; ; round++) {
      const name = Array.from(NAMES[kind], (letter) => (round > 1 ? `${letter}${round}` : letter)).find(
        (candidate) => !this.#taken.has(candidate),
      );
      if (name !== undefined) return (this.#taken.add(name), name);
    }
  }

  #enter(list: Row | Repeat, { maxItems, depth }: Place): Place {
    return { list, isComplete: true, maxItems: maxItems * this.#getFacts(list).maxLength, depth: depth + 1 };
  }

  #printCount(list: Row | Repeat): string {
    const { minLength, maxLength } = this.#getFacts(list);
    if (list.count) return printTerm(list.count.term, list.count.offset, this.#naming.nameOf);
    return `${isRelaxed(this.latitude) ? Math.min(minLength, 1) : minLength}..${maxLength}`;
  }

  #printFactor(list: Row | Repeat): string {
    const count = this.#printCount(list);
    return /^\w+$/.test(count) ? count : `(${count})`;
  }

  #printChoice(choice: Choice, place: Place, siblings: number): string {
    const alternatives = (this.survey.alternatives.get(choice) ?? [])
      .toSorted((a, b) => a.tag.length - b.tag.length || (a.tag < b.tag ? -1 : 1))
      .map(({ tag, line }) => `${printLiteral(tag)} ${this.#printLine(line, { ...place, isComplete: false })}`.trim());
    return siblings === 1 ? alternatives.join(' | ') : `(${alternatives.join(' | ')})`;
  }

  #printLine({ items }: Line, place: Place): string {
    return items
      .map((item) => (item.kind === 'row' ? this.#printRow(item, place) : this.#printValue(item, place)))
      .join(' ');
  }

  #printRow(row: Row, outer: Place): string {
    const place = this.#enter(row, outer);
    const [{ id }] = row.columns as [Value];
    const facts = this.survey.values[id] as ValueFacts;
    if (row.columns.length > 1 || !['integer', 'real'].includes(facts.type)) {
      const columns = row.columns.map((column) => this.#printValue(column, place));
      return `${this.#printFactor(row)}*[${columns.join(' ')}]${this.#printItemOrder(row)}`;
    }
    const name = this.#createName('array');
    const count = this.#printCount(row);
    const rules = facts.type === 'real' ? printReal(facts) : this.#printInteger(facts, name, place);
    if (facts.type === 'integer') this.#references.set(id, `${name}[i]`);
    return `${name}[${count}]:${rules}`;
  }

  #printValue({ id }: Value, place: Place): string {
    const facts = this.survey.values[id] as ValueFacts;
    const { type, words, symbols } = facts;
    if (type === 'word' && words) return this.#printWord(id, words, place);
    const name = this.#createName(this.#caseIds.has(id) ? 'cases' : this.#sizeIds.has(id) ? 'count' : 'value');
    if (type === 'real') return `${name}:${printReal(facts)}`;
    const text = `${name}:${this.#printInteger(facts, name, type === 'mixed' ? { ...place, isComplete: false } : place)}`;
    if (type === 'mixed') return `(${[text, ...[...symbols].sort().map(printLiteral)].join(' | ')})`;
    this.#references.set(id, name);
    return text;
  }

  #printInteger({ id, integers }: ValueFacts, name: string, { list, isComplete, maxItems, depth }: Place): string {
    const printer = new IntegerPrinter(integers, this.#naming, this.#sizeIds.has(id));
    const hasSortedItems = list && this.#printItemOrder(list).includes('sorted');
    const orders = list && !isBlock(list) ? printer.listOrders(isComplete, list.count !== undefined) : [];
    return [
      printer.printRange(list?.count && this.#printCount(list)),
      ...orders.filter((order) => order !== 'sorted' || !hasSortedItems),
      ...printer.listTotals(maxItems, depth === 1),
      ...printer.listConditions(name),
    ].join(',');
  }

  /** `rows` is given for a grid. */
  #printWord(id: number, words: WordFacts, { maxItems }: Place, rows?: string): string {
    // A length that never varies belongs to the word's pattern, as in a time of day.
    const varies = words.lengths.variety.size > 1;
    // A word can't be empty.
    const latitude = !varies ? 'exact' : this.latitude === 'loose' ? 'relaxed' : this.latitude;
    const printer = new IntegerPrinter(words.lengths, { ...this.#naming, latitude }, true);
    const equation = printer.findEquation(2);
    const vocabulary = equation === undefined && rows === undefined ? findVocabulary(words) : undefined;
    if (vocabulary)
      return vocabulary.length > 1
        ? `(${vocabulary.map(printLiteral).join(' | ')})`
        : printLiteral(vocabulary[0] ?? '');
    const name = this.#createName(rows === undefined ? 'word' : 'grid');
    const [min, max] = (equation ?? printer.printRange()).split('..');
    const length = max === undefined || min === max ? min : `${min}..${max}`;
    const limits =
      length === min ? [] : [...printer.listTotals(maxItems, false), ...printer.listConditions(`len(${name})`)];
    const rules = [...printLetters(words, rows !== undefined, this.latitude), ...limits].join(',');
    if (rows !== undefined) return `${name}[${rows}][${length}]:${rules}`;
    this.#references.set(id + this.survey.lengthOffset, `len(${name})`);
    return `${name}[${length}]:${rules}`;
  }

  #printItemOrder(list: Row | Repeat): string {
    const { hasDistinctItems, hasSortedItems, ties, maxLength, values } = this.#getFacts(list);
    const hasDistinctColumn = values.some(({ type, integers }) => type === 'integer' && integers.isDistinct);
    const isDistinct = hasDistinctItems && maxLength > 2 && !hasDistinctColumn && !isRelaxed(this.latitude);
    return `${isDistinct ? ',distinct' : ''}${hasSortedItems && ties >= 2 ? ',sorted' : ''}`;
  }

  #printRepeat(repeat: Repeat, outer: Place): string {
    const place = this.#enter(repeat, outer);
    const [first] = repeat.body;
    const items = repeat.body.length === 1 && first?.kind === 'line' ? first.items : [];
    const graph = this.#graphs.get(repeat);
    if (graph) {
      const counts = [
        printTerm(graph.size, 0, this.#naming.nameOf),
        ...(graph.name === 'tree' ? [] : [this.#printCount(repeat)]),
      ];
      const rest = this.#printLine({ kind: 'line', items: items.slice(2) }, place);
      return `${graph.name}(${[counts.join(','), ...graph.options, rest].filter(Boolean).join(', ')})`;
    }
    const facts = items.length === 1 && items[0]?.kind === 'value' ? this.survey.values[items[0].id] : undefined;
    const { lengths } = facts?.words ?? {};
    const isGrid = lengths && (lengths.variety.size === 1 || lengths.outerRelations.findEquation(2)) && lengths.max > 1;
    if (facts?.type === 'word' && facts.words && isGrid && repeat.count && !hasOwnPattern(facts.words))
      return this.#printWord(facts.id, facts.words, place, this.#printCount(repeat));
    const factor = this.#printFactor(repeat);
    const end = repeat.sentinel === undefined ? '' : ` / ${printLiteral(repeat.sentinel)}`;
    return `${factor}*(${this.printNodes(repeat.body, place)})${this.#printItemOrder(repeat)}${end}`;
  }
}

/** Words that each have a pattern, such as times of day, or that have a vocabulary, are no grid. */
function hasOwnPattern(words: WordFacts): boolean {
  if (words.oncePerWord.letters?.length) return true;
  const isFixed = words.lengths.variety.size === 1 && !words.lengths.outerRelations.findEquation(2);
  return (
    isFixed && (findVocabulary(words) !== undefined || printLetters(words, false, 'relaxed').join().includes('"+"'))
  );
}

export function printFormat(survey: Survey, latitude: Latitude): string {
  return new Printer(survey, latitude).printNodes(survey.structure.nodes, { isComplete: true, maxItems: 1, depth: 0 });
}
