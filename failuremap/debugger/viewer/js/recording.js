/** A recording, indexed so that any step can be looked at. events.py describes its events. */

/** @typedef {number | string} Value An object's number, or the text of something without parts. */
/** @typedef {{name: string, starts: Map<number, number>, ends: Map<number, number>, visits: Map<number, number[]>}} File */
/** @typedef {{file: number, name: string, parameters: string[]}} Func */
/** @typedef {{steps: number[], values: (Value | null)[]}} History */
/** @typedef {Map<string, History>} Scope */
/** @typedef {{call: Call, line: number, kind: string, value: Value | null}} Step */
/** @typedef {{step: number, start: number, removed: Value[], added: Value[]}} Splice */
/**
 * @typedef {object} Call
 * @property {Call | null} parent
 * @property {Call[]} children
 * @property {Func} func
 * @property {Scope} scope
 * @property {Scope} globals
 * @property {number} line Where it stands before its first step.
 * @property {boolean} resumed
 * @property {string} laneName
 * @property {number[]} lane The steps of its thread or task.
 * @property {boolean} unwound
 * @property {number} depth
 * @property {number[]} steps Its own, without those of the calls that it makes.
 * @property {number} first
 * @property {number} last
 */
/**
 * @typedef {object} HeapObject An object of the program.
 * @property {string} kind
 * @property {string} title
 * @property {number} born
 * @property {Splice[]} splices
 * @property {number[]} steps Those of the splices.
 * @property {Value[]} items As they are after `applied` splices.
 * @property {number} applied
 */

/** How many of the sorted numbers are at most `limit`. @param {number[]} sorted @param {number} limit */
export function countUpTo(sorted, limit) {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (sorted[middle] <= limit) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** @param {number[]} sorted @param {number} limit @returns {number | undefined} */
export const latestUpTo = (sorted, limit) => sorted[countUpTo(sorted, limit) - 1];

/** @param {number[]} sorted @param {number} limit @returns {number | undefined} */
export const firstAfter = (sorted, limit) => sorted[countUpTo(sorted, limit)];

/** @param {History | undefined} history @param {number} step */
export const valueAt = (history, step) =>
  history?.values[countUpTo(history.steps, step) - 1] ?? null;

/** @template K, V @param {Map<K, V>} map @param {K} key @param {() => V} make */
export function obtain(map, key, make) {
  const found = map.get(key) ?? make();
  map.set(key, found);
  return found;
}

export class Recording {
  /** @type {File[]} */ files = [];
  /** @type {Func[]} */ functions = [];
  /** @type {Call[]} */ calls = [];
  /** @type {HeapObject[]} */ objects = []; // With holes, if the start is not kept.
  /** @type {Map<string, number[]>} */ lanes = new Map();
  /** @type {Step[]} */ steps = [];
  /** @type {number[]} */ raises = [];
  /** @type {{step: number, by: number, stream: string, text: string}[]} */ output = [];
  /** @type {Map<number, Scope>} */ scopes = new Map();
  /** @type {{step: number, error: string} | null} */ failure = null;
  lacksStart = false;
  isCut = false;

  /** @param {any[][]} events */
  constructor(events) {
    for (const event of events) this.#add(event);
    // An interrupt can fall between a call and its first step.
    this.calls = Object.values(this.calls).filter((call) => call.first < this.steps.length);
    for (const call of this.calls) call.parent?.children.push(call);
    for (const call of this.calls.toReversed()) {
      if (call.parent) call.parent.last = Math.max(call.parent.last, call.last);
    }
  }

  get last() {
    return this.steps.length - 1;
  }

  /** @param {any[]} event */
  #add(event) {
    const now = this.steps.length;
    switch (event[0]) {
      case "step": {
        const [, number, line, kind, value] = event;
        const call = this.calls[number];
        this.steps.push({ call, line, kind, value });
        call.steps.push(now);
        call.lane.push(now);
        call.last = now;
        if (kind === "raise") this.raises.push(now);
        if (kind === "line") obtain(this.files[call.func.file].visits, line, Array).push(now);
        break;
      }
      case "name": {
        const [, scope, name, value] = event;
        const history = obtain(this.#scope(scope), name, () => ({ steps: [], values: [] }));
        history.steps.push(now);
        history.values.push(value);
        break;
      }
      case "items": {
        const [, number, start, count, added] = event;
        const object = this.objects[number];
        const removed = object.items.splice(start, count, ...added);
        object.applied = object.splices.push({ step: now, start, removed, added });
        object.steps.push(now);
        break;
      }
      case "object": {
        const [, number, kind, title] = event;
        const history = { born: now, splices: [], steps: [], items: [], applied: 0 };
        this.objects[number] = { kind, title, ...history };
        break;
      }
      case "call": {
        const [, number, above, func, scope, globals, line, resumed, lane] = event;
        const parent = this.calls[above] ?? null;
        this.calls[number] = {
          parent,
          laneName: lane,
          lane: obtain(this.lanes, lane, () => []),
          children: [],
          func: this.functions[func],
          scope: this.#scope(scope),
          globals: this.#scope(globals),
          line,
          resumed,
          unwound: false,
          depth: parent ? parent.depth + 1 : 0,
          steps: [],
          first: now,
          last: now,
        };
        break;
      }
      case "unwound":
        this.calls[event[1]].unwound = true;
        break;
      case "output": {
        const [, stream, text, call] = event;
        const by = this.calls[call]?.steps.at(-1) ?? now - 1; // Another thread may have stepped since.
        this.output.push({ step: now - 1, by, stream, text });
        break;
      }
      case "failed":
        this.failure = { step: now - 1, error: event[1] };
        break;
      case "skipped":
        this.lacksStart = true;
        break;
      case "function":
        this.functions.push({ file: event[1], name: event[2], parameters: event[3] });
        break;
      case "file": {
        /** @type {File} */
        const file = {
          name: event[1],
          starts: new Map(),
          ends: new Map(event[3]),
          visits: new Map(),
        };
        for (const [first, last] of file.ends) {
          for (let line = first; line <= last; line++) file.starts.set(line, first);
        }
        this.files.push(file);
        break;
      }
      case "cut":
        this.isCut = true;
    }
  }

  /** @param {number} number */
  #scope(number) {
    return obtain(this.scopes, number, () => new Map());
  }

  /**
   * The items hold until the same object is asked for at another step.
   * @param {number} number @param {number} step @returns {readonly Value[]}
   */
  itemsAt(number, step) {
    const object = this.objects[number];
    const wanted = countUpTo(object.steps, step);
    while (object.applied < wanted) {
      const { start, removed, added } = object.splices[object.applied++];
      replace(object.items, start, removed, added);
    }
    while (object.applied > wanted) {
      const { start, removed, added } = object.splices[--object.applied];
      replace(object.items, start, added, removed);
    }
    return object.items;
  }

  /** The line that a call on the stack stands at. @param {Call} call @param {number} step */
  lineOf(call, step) {
    const own = latestUpTo(call.steps, step);
    return own === undefined ? call.line : this.steps[own].line;
  }

  /** The steps at which a line ran. @param {number} file @param {number} line */
  visitsOf(file, line) {
    const { starts, visits } = this.files[file];
    return visits.get(starts.get(line) ?? line) ?? [];
  }

  /** Outermost first. @param {number} step */
  stackAt(step) {
    const stack = [];
    for (let call = /** @type {Call | null} */ (this.steps[step].call); call; call = call.parent) {
      stack.push(call);
    }
    return stack.reverse();
  }
}

/** @param {Value[]} items @param {number} start @param {Value[]} old @param {Value[]} added */
function replace(items, start, old, added) {
  if (old.length === added.length) added.forEach((value, index) => (items[start + index] = value));
  else items.splice(start, old.length, ...added);
}
