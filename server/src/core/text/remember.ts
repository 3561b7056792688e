/** Puts off the work until its result is first asked for. */
export function once<Value extends object>(compute: () => Value): () => Value {
  let value: Value | undefined;
  return () => (value ??= compute());
}

/** Remembers a result for as long as its argument lives, so an unchanged file is parsed once. */
export function remember<Key extends object, Value>(
  compute: (key: Key) => Value,
): (key: Key) => Value {
  const results = new WeakMap<Key, Value>();
  return (key) => {
    if (!results.has(key)) results.set(key, compute(key));
    return results.get(key) as Value;
  };
}

/** Typing leaves a result behind with each keystroke. This many are worth clearing out. */
const MOST_NEW = 1000;
/** By then, what is still in use has been asked for again. */
const LOOKUPS_PER_RESULT = 3;

/** Remembers results for short strings: about `capacity` at most, and only while they are in use. */
export function rememberText<Value>(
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
    const isLittered = added >= MOST_NEW && lookups > LOOKUPS_PER_RESULT * recent.size;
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
