/** How many folders below an exposure sheet its cels may be. */
export const CEL_FOLDERS_DEEP = 3;

export function isSheetName(name: string): boolean {
  return /\.xdts$/i.test(name);
}
