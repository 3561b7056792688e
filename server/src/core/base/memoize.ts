/** Puts off the work until its result is first asked for. */
export function once<Value extends object>(compute: () => Value): () => Value {
  let value: Value | undefined;
  return () => (value ??= compute());
}

const RESULTS = Symbol('results');

/**
 * Caches a result for as long as its argument lives, so an unchanged file is parsed once. The cache
 * is on the argument, where a spread does not see it: one table for all arguments would keep the
 * garbage of every keystroke until the next full collection.
 */
export function memoize<Key extends object, Value>(
  compute: (key: Key) => Value,
): (key: Key) => Value {
  return (key) => {
    if (!Object.hasOwn(key, RESULTS)) Object.defineProperty(key, RESULTS, { value: new WeakMap() });
    const results = (key as { [RESULTS]: WeakMap<object, Value> })[RESULTS];
    const known = results.get(compute);
    if (known !== undefined || results.has(compute)) return known as Value;
    const value = compute(key);
    results.set(compute, value);
    return value;
  };
}

/** Typing leaves a result behind with each keystroke. This many are worth clearing out. */
const MAX_NEW = 1000;
/** By then, what is still in use has been asked for again. */
const LOOKUPS_PER_RESULT = 3;

/** Caches results for short strings: about `capacity` at most, and only while they are in use. */
export function memoizeText<Value>(
  capacity: number,
  compute: (text: string) => Value,
): (text: string) => Value {
  let recent = new Map<string, { key: string; value: Value }>();
  let older = recent;
  let [lookups, added] = [0, 0];
  return (text) => {
    lookups++;
    let result = recent.get(text);
    if (result) return result.value;
    const isLittered = added >= MAX_NEW && lookups > LOOKUPS_PER_RESULT * recent.size;
    if (isLittered || recent.size >= capacity) {
      older = recent;
      recent = new Map();
      lookups = added = 0;
    }
    result = older.get(text);
    if (!result) {
      // A slice keeps its whole parent alive, which here is one version of a document per edit.
      const key = structuredClone(text);
      result = { key, value: compute(key) };
      added++;
    }
    recent.set(result.key, result);
    return result.value;
  };
}
