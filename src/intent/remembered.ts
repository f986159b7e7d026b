/** Computes once for each key, and starts again when it has kept more than `most` results. */
export function remembered<Key, Value>(compute: (key: Key) => Value, most = 5000): (key: Key) => Value {
  const known = new Map<Key, Value>();
  return (key) => {
    if (known.size > most) known.clear();
    if (!known.has(key)) known.set(key, compute(key));
    return known.get(key) as Value;
  };
}
