/** Gives the width of a text in pixels, in the font that two of the theme's variables name. */
export function textMeasurer(size: string, family: string): (text: string) => number {
  const theme = getComputedStyle(document.documentElement);
  const context = new OffscreenCanvas(0, 0).getContext('2d')!;
  context.font = `${theme.getPropertyValue(size)} ${theme.getPropertyValue(family)}`;
  return (text) => context.measureText(text).width;
}
