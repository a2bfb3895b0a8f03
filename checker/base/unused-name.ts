/** The first of `stem`, `stem-2`, `stem-3` and so on that is not taken. */
export function chooseUnusedName(stem: string, isTaken: (name: string) => boolean): string {
  let name = stem;
  for (let copy = 2; isTaken(name); copy++) name = `${stem}-${copy}`;
  return name;
}
