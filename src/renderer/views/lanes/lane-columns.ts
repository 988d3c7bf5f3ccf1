/** How the width of the pane is shared, in pixels. */
export interface LaneColumns {
  /** For the step's number. */
  readonly gutter: number;
  readonly lane: number;
  /** Whether lanes are too narrow to be named in the header, so that each row names its process. */
  readonly crowded: boolean;
  /** Of the last column, which holds the line's number and, if `quotes`, the statement. */
  readonly source: number;
  readonly quotes: boolean;
}

const characterWidth = 7.2;
const lanes = { titled: 64, roomy: 110, most: 190 };
/** What the last lane's text needs: at least, with its process's name, as a rule, and to be seldom cut. */
const texts = { least: 200, named: 310, usual: 240, roomy: 340 };
const sources = { number: 42, least: 220, most: 400 };

export function laneColumns(width: number, laneCount: number, stepDigits: number): LaneColumns {
  const gutter = Math.ceil(Math.max(4, stepDigits + 1) * characterWidth) + 18;
  const gaps = Math.max(1, laneCount - 1);
  const spare = width - gutter - gaps * lanes.roomy - texts.roomy;
  const quotes = spare >= sources.least;
  const source = quotes ? Math.min(sources.most, Math.max(sources.least, spare - gaps * 30)) : sources.number;
  const room = width - gutter - source;
  const crowded = room - texts.least < gaps * lanes.titled;
  const text = crowded ? texts.named : quotes ? texts.roomy : Math.min(texts.usual, room - gaps * lanes.titled);
  return { gutter, lane: Math.floor(Math.max(0, Math.min(lanes.most, (room - text) / gaps))), crowded, source, quotes };
}
