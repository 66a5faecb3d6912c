/** A longer copy of a typed array, whose new part is `filler`. */
export function grown<Rows extends Float64Array | Float32Array | Int32Array>(
  rows: Rows,
  length: number,
  filler = 0,
): Rows {
  const longer = new (rows.constructor as new (length: number) => Rows)(length);
  longer.set(rows);
  if (filler !== 0) longer.fill(filler, rows.length);
  return longer;
}
