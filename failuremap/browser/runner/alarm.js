// Pyodide reads element 0 of its interrupt buffer every few instructions, and also inside regular
// expressions and long arithmetic. A getter there can send a signal without any second thread.

// One call through C takes up to 5 KB of the browser's stack, and 50 can pass between two reads.
const [AMPLE_STACK, LEAST_STACK] = [320, 64].map((kilobytes) => Array(kilobytes * 128).fill(0));
// Chromium runs a cell on a second stack, of 984 KB, which no probe from JavaScript reaches. It
// fills up to three times as fast as Python's own, so that one stands in for it.
const MOST_PYTHON_STACK = 224 * 1024;
const BYTES_BETWEEN_PROBES = 2048;
const BYTES_PER_PAGE = 65_536;
const REPEAT_SECONDS = 0.05;
const [SAMPLE_MS, PAUSE_MS, LEAST_SHARE] = [200, 2.5, 0.1];

/**
 * An overflow of the browser's stack ends Pyodide for good, and Python cannot see one coming.
 * @param {number[]} values
 */
function fitOnStack(values) {
  try {
    Reflect.apply(() => {}, undefined, values);
    return true;
  } catch {
    return false;
  }
}

/** A browser has no clock for a thread's own time, so spin, and see how much of it is taken away. */
function shareOfCore() {
  const start = performance.now();
  let [last, paused] = [start, 0];
  while (last < start + SAMPLE_MS) {
    const now = performance.now();
    if (now - last > PAUSE_MS) paused += now - last;
    last = now;
  }
  return Math.max(1 - paused / (last - start), LEAST_SHARE);
}

export class Alarm {
  /** Seconds counted so far, and the count at which the time signal is sent. */
  used = 0;
  due = Infinity;
  /** The count for one real second, and the most for one stretch in which Python never asked. */
  pace = 1;
  longestGap = 0;
  /** How many bytes the heap may hold beyond what the kernel itself has ever needed. */
  room = Infinity;

  #readAt = performance.now();
  #toStretch = 0;
  #probedAt = Infinity;
  #isDeep = false;
  #kernelsHeap = 0;

  /**
   * @param {{time: number, stack: number}} signals
   * @param {any} engine Pyodide's Emscripten module
   */
  constructor(signals, engine) {
    this.signals = signals;
    this.engine = engine;
    this.#limitTheHeap();
  }

  read() {
    const now = performance.now();
    this.used += Math.min(((now - this.#readAt) / 1000) * this.pace, this.longestGap);
    this.#readAt = now;
    return this.used;
  }

  /** @param {number} seconds */
  allow(seconds) {
    this.due = this.read() + seconds;
    this.#toStretch = 0;
    return this.used;
  }

  /**
   * The same, but a wait for a busy machine is made up for before the signal is sent.
   * @param {number} seconds
   */
  allowWork(seconds) {
    this.allow(seconds);
    this.#toStretch = seconds;
    return this.used;
  }

  get 0() {
    if (this.#stackIsFull()) return this.signals.stack;
    if (this.due === Infinity || this.read() < this.due) return 0;
    if (this.#toStretch) {
      this.allow(this.#toStretch * (1 / shareOfCore() - 1));
      return 0;
    }
    this.allow(REPEAT_SECONDS * this.pace);
    return this.signals.time;
  }

  set 0(_cleared) {}

  /** It is probed only when Python's own stack, which grows downwards, has grown too. */
  #stackIsFull() {
    const { engine } = this;
    const pointer = engine._emscripten_stack_get_current();
    const isOverLimit = engine._emscripten_stack_get_base() - pointer > MOST_PYTHON_STACK;
    const hasGrown = pointer < this.#probedAt - BYTES_BETWEEN_PROBES;
    if (hasGrown || (this.#isDeep && pointer > this.#probedAt + BYTES_BETWEEN_PROBES)) {
      this.#probedAt = pointer;
      this.#isDeep = isOverLimit || !fitOnStack(AMPLE_STACK);
    } else if (!this.#isDeep) this.#probedAt = Math.max(this.#probedAt, pointer);
    if (!this.#isDeep) return false;
    engine.HEAP32[engine.__Py_emscripten_signal_clock >>> 2] = 1; // The next read comes at once.
    return hasGrown && (isOverLimit || !fitOnStack(LEAST_STACK));
  }

  /** When the heap cannot grow, Python raises MemoryError. It never shrinks again. */
  #limitTheHeap() {
    const alarm = this;
    const { grow } = WebAssembly.Memory.prototype;
    WebAssembly.Memory.prototype.grow = function (/** @type {number} */ pages) {
      const wanted = this.buffer.byteLength + pages * BYTES_PER_PAGE;
      alarm.#kernelsHeap ||= this.buffer.byteLength;
      if (wanted > alarm.#kernelsHeap + alarm.room) throw new RangeError("The heap is full.");
      const before = grow.call(this, pages);
      if (alarm.room === Infinity) alarm.#kernelsHeap = wanted;
      return before;
    };
  }
}
