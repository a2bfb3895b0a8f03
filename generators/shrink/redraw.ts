/** Applies an edit to a trace by running the format again on the edited choices, so every result is a valid input. */
import { type Chooser, ChoiceSource, clamp } from '../format/choice-source.js';
import { limitChoices, TOO_MANY_VALUES } from '../format/draw.js';
import { type Definition, createFields } from '../format/fields.js';
import { FormatError, type Integer } from '../format/source.js';
import { type Choice, type Item, type List, type Trace, TraceRecorder } from '../format/trace.js';

/** A valid input, as both a trace and text. */
export interface Candidate extends Trace {
  readonly text: string;
}

/** Replacement values for some choices, and replacement items for some lists. */
export interface Edit {
  readonly values?: ReadonlyMap<Choice, Integer>;
  readonly lists?: ReadonlyMap<List, List>;
}

interface Cursor {
  item: Item | undefined;
  nextChoice: number;
  nextList: number;
  /** The items that are still to come in the list that `item` is in. */
  readonly following: Iterator<Item, undefined>;
}

/**
 * Replays a trace with an edit. It follows the trace's lists, so a changed count truncates or pads its own lists and
 * shifts nothing else. A value out of bounds is clamped, and a missing one takes its simplest value.
 */
export class ReplayChooser extends TraceRecorder implements Chooser {
  readonly #outer: Cursor[] = [];
  #cursor: Cursor;

  constructor(
    { root }: Trace,
    private readonly edit: Edit,
  ) {
    super();
    this.#cursor = { item: root, nextChoice: 0, nextList: 0, following: [].values() };
  }

  choose(name: string, min: Integer, max: Integer): Integer {
    const { item, nextChoice } = this.#cursor;
    for (let at = nextChoice, choice; (choice = item?.choices[at]); at++) {
      if (choice.name !== name) continue;
      this.#cursor.nextChoice = at + 1;
      return clamp(this.edit.values?.get(choice) ?? choice.value, min, max);
    }
    return clamp(0, min, max);
  }

  override openList(): void {
    super.openList();
    const list = this.#cursor.item?.lists[this.#cursor.nextList++] ?? [];
    this.#outer.push(this.#cursor);
    const following = (this.edit.lists?.get(list) ?? list).values();
    this.#cursor = { item: undefined, nextChoice: 0, nextList: 0, following };
  }

  override openItem(): void {
    super.openItem();
    const cursor = this.#cursor;
    cursor.item = cursor.following.next().value;
    cursor.nextChoice = cursor.nextList = 0;
  }

  override closeList(): void {
    super.closeList();
    this.#cursor = this.#outer.pop() ?? this.#cursor;
  }
}

/** Generates an input from the chooser. Undefined if it is invalid or has more than `maxValues` values. */
export function drawWith(
  definition: Definition<unknown>,
  chooser: Chooser,
  maxValues: number,
  recorder = new TraceRecorder(),
  Source = ChoiceSource,
): Candidate | undefined {
  const source = new Source(limitChoices(chooser, maxValues));
  try {
    definition(createFields(source, recorder));
    return { ...recorder.trace, text: source.text() };
  } catch (error) {
    if (error instanceof FormatError || error === TOO_MANY_VALUES) return undefined;
    throw error;
  }
}

export function applyEdit(
  definition: Definition<unknown>,
  trace: Trace,
  edit: Edit,
  Source = ChoiceSource,
): Candidate | undefined {
  const replay = new ReplayChooser(trace, edit);
  return drawWith(definition, replay, trace.choices.length, replay, Source);
}
