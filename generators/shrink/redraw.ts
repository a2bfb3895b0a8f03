import { type Chooser, ChoiceSource, clamp } from '../format/choice-source.js';
import { bounded, TOO_MANY_VALUES } from '../format/draw.js';
import { type Definition, fieldsOver } from '../format/fields.js';
import { FormatError, type Integer } from '../format/source.js';
import { type Choice, type Item, type List, type Trace, Tracer } from '../format/trace.js';

/** A valid input, in both its forms. */
export interface Drawn extends Trace {
  readonly text: string;
}

/** Other values for some choices, and other items for some lists. */
export interface Edit {
  readonly values?: ReadonlyMap<Choice, Integer>;
  readonly lists?: ReadonlyMap<List, List>;
}

interface Place {
  item: Item | undefined;
  nextChoice: number;
  nextList: number;
  /** The items that are still to come in the list that `item` is in. */
  readonly following: Iterator<Item, undefined>;
}

/**
 * Makes an input's choices again, with an edit. It follows the input's lists, so a changed count cuts or
 * pads its own lists and moves nothing else. A value out of bounds goes to the nearest, a missing one is the simplest.
 */
export class Replay extends Tracer implements Chooser {
  readonly #outer: Place[] = [];
  #place: Place;

  constructor(
    { root }: Trace,
    private readonly edit: Edit,
  ) {
    super();
    this.#place = { item: root, nextChoice: 0, nextList: 0, following: [].values() };
  }

  choose(name: string, min: Integer, max: Integer): Integer {
    const { item, nextChoice } = this.#place;
    for (let at = nextChoice, choice; (choice = item?.choices[at]); at++) {
      if (choice.name !== name) continue;
      this.#place.nextChoice = at + 1;
      return clamp(this.edit.values?.get(choice) ?? choice.value, min, max);
    }
    return clamp(0, min, max);
  }

  override openList(): void {
    super.openList();
    const list = this.#place.item?.lists[this.#place.nextList++] ?? [];
    this.#outer.push(this.#place);
    const following = (this.edit.lists?.get(list) ?? list).values();
    this.#place = { item: undefined, nextChoice: 0, nextList: 0, following };
  }

  override openItem(): void {
    super.openItem();
    const place = this.#place;
    place.item = place.following.next().value;
    place.nextChoice = place.nextList = 0;
  }

  override closeList(): void {
    super.closeList();
    this.#place = this.#outer.pop() ?? this.#place;
  }
}

/** What the chooser draws, unless that is invalid or has more than `most` values. */
export function drawWith(
  definition: Definition<unknown>,
  chooser: Chooser,
  most: number,
  tracer = new Tracer(),
  Source = ChoiceSource,
): Drawn | undefined {
  const source = new Source(bounded(chooser, most));
  try {
    definition(fieldsOver(source, tracer));
    return { ...tracer.trace, text: source.text() };
  } catch (error) {
    if (error instanceof FormatError || error === TOO_MANY_VALUES) return undefined;
    throw error;
  }
}

export function redraw(
  definition: Definition<unknown>,
  trace: Trace,
  edit: Edit,
  Source = ChoiceSource,
): Drawn | undefined {
  const replay = new Replay(trace, edit);
  return drawWith(definition, replay, trace.choices.length, replay, Source);
}
