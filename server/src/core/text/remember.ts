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

/** Remembers results for short strings, forgetting all of them once `capacity` is reached. */
export function rememberText<Value>(
  capacity: number,
  compute: (text: string) => Value,
): (text: string) => Value {
  const results = new Map<string, Value>();
  return (text) => {
    if (results.has(text)) return results.get(text) as Value;
    if (results.size >= capacity) results.clear();
    // A slice keeps its whole parent alive, which here is one version of a document per edit.
    const key = structuredClone(text);
    const value = compute(key);
    results.set(key, value);
    return value;
  };
}
