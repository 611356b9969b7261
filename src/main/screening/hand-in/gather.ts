// From loose pieces to shots, each with its newest take, the one before and its source. Pure.
import { squashed } from '../../../common/names.ts';
import type { HandIn, UnderstoodShot } from '../../../common/review/screening.ts';
import { type Label, labelOf } from './label.ts';
import type { Piece } from './pieces.ts';

type Labelled = Piece & Label;

const UNTITLED = 'shot';

export function gatherShots(pieces: Piece[]): Pick<HandIn, 'shots' | 'left_out'> {
  const labelled = unwrapped(pieces).map((piece) => ({ ...piece, ...labelOf(piece) }));
  const sources = labelled.filter(({ isSource }) => isSource);
  const takes = labelled.filter(({ isSource }) => !isSource);
  const groups = Map.groupBy(takes, ({ author, shot }) => `${squashed(author)}/${squashed(shot)}`);
  const shots = [...groups.values()].map((versions) => shotOf(versions, sources));
  const used = new Set(shots.flatMap(({ take, old, source }) => [take, old, source]));
  const left_out = labelled
    .filter(({ path }) => !used.has(path))
    .map(({ path, isSource }) => ({
      path,
      why: isSource
        ? 'It looks like a source, but no shot takes it.'
        : 'It looks like another version of a shot.',
    }));
  return { shots, left_out };
}

/** An unpacked download has everything in one folder, which is no author's. */
function unwrapped(pieces: Piece[]): Piece[] {
  const outer = pieces[0]?.names[0];
  if (!outer || pieces.some(({ names }) => names.length < 2 || names[0] !== outer)) return pieces;
  const inner = unwrapped(pieces.map((piece) => ({ ...piece, names: piece.names.slice(1) })));
  return new Set(inner.map((piece) => labelOf(piece).author).filter(Boolean)).size > 1 ? inner : pieces;
}

function shotOf(versions: Labelled[], sources: Labelled[]): UnderstoodShot {
  const [take, ...others] = versions.toSorted((a, b) => b.version - a.version) as [Labelled, ...Labelled[]];
  const twins = others.filter(({ version }) => version === take.version);
  const old = others.find(({ version }) => version < take.version);
  const source = sourceFor(take, sources);
  return {
    author: take.author,
    shot: take.shot || UNTITLED,
    take: take.path,
    ...(old && { old: old.path }),
    ...(source && { source: source.path }),
    notes: twins.map(({ path }) => `${path} looks like the same version. Check which is meant.`),
  };
}

/** The shot's own source, else its author's, else the class's for that shot, else the class's for all. */
function sourceFor(take: Label, sources: Labelled[]): Labelled | undefined {
  const named = (author: string, shot: string): Labelled | undefined =>
    sources.find(
      (source) => squashed(source.author) === squashed(author) && squashed(source.shot) === squashed(shot),
    );
  const wholeName = (name: string): Labelled | undefined =>
    sources.find((source) => squashed(source.author + source.shot) === squashed(name));
  return named(take.author, take.shot) ?? wholeName(take.author) ?? wholeName(take.shot) ?? named('', '');
}
