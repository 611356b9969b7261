// M6 with nothing marked. A head that is found on a silhouette wavers with its outline, so a rough arc is no proof of a fault.
import type { Bar } from '../../../common/formats/measurements.ts';
import { boxOf, minus, type Point, scaled } from '../../../common/geometry.ts';
import { figure, type Pose } from '../../../common/measure/index.ts';
import { lowest, median } from '../../../common/statistics.ts';
import {
  bulkOf,
  type Camera,
  changes,
  headOf,
  type Profile,
  profileOfDrawing,
  profileOfMask,
  stillPath,
} from '../../vision/index.ts';
import { type Finding, isLack, notRun } from '../finding.ts';
import type { Outlines, Specimen } from '../specimen.ts';
import { headArc, POP } from './head-arc.ts';

/** A figure that is narrower than this share of its height stands upright. */
const UPRIGHT = 0.8;
/** One that travels this many of its heights faces that way. */
const TRAVELS = 0.5;

const FOUND = 'The head was found on the silhouette. If that is not the head, mark it on the keys.';

export function foundHead({ take, scene, ground }: Specimen & Outlines, bar: Bar): Finding {
  const boxes = scene.cels.flatMap(({ character }) => (character.length > 0 ? boxOf(character.flat()) : []));
  if (boxes.length === 0) return notRun('No character is drawn, so there is no head to follow.');
  const height = median(boxes.map(({ top, bottom }) => bottom - top)) / take.scale;
  const width = median(boxes.map(({ left, right }) => right - left)) / take.scale;
  const cels = scene.cels.map(({ character }) => profileOfDrawing(character, take));
  const drawn = scene.exposure.map((cel) => cels[cel] as Profile);
  const filmed = ground?.silhouettes.map((silhouette) => profileOfMask(silhouette, ground.width));
  const camera = ground?.camera ?? scene.camera;
  const lean = width < UPRIGHT * height ? 0 : facing(drawn, camera, take.scale, height);

  const arcThrough = (places: (Point | null | undefined)[], camera: Camera): Finding => {
    const poses = places.map((place): Pose => (place ? { head: scaled(place, take.scale) } : {}));
    const path = { rig: { head: 'head' }, poses, camera, drawn: changes(scene.exposure), warnings: [FOUND] };
    return headArc({ take, motion: path }, bar);
  };
  const heads = drawn.map((profile) => headOf(profile, lean, height));
  const head = arcThrough(heads, camera);
  if (isLack(head)) return head;
  const details = { ...head.details, basis: 'the head from the silhouette' };
  if (head.status === 'pass') return { ...head, details };

  // A real head jolts too, and the take's may jolt with it.
  const gaps = filmed?.map((profile, frame) => {
    const [own, real] = [heads[frame], headOf(profile, lean, height)];
    return own && real && minus(own, real);
  });
  const still = { ...camera, path: stillPath(take.frames) };
  const beside = gaps && arcThrough(gaps, still);
  if (beside?.status === 'pass') {
    const summary = `The head jolts only where the footage's does. Beside that, it jerks by ${figure(beside.value)} px on average.`;
    const basis = `${details.basis}, beside the footage's`;
    return { ...beside, summary, overlay: head.overlay?.slice(0, 1), details: { ...beside.details, basis } };
  }

  // A drawing that is out of place moves as one. A head that is hidden or misread moves against the body.
  const bulks = drawn.map(bulkOf);
  const onBody = heads.map((own, frame) => own && bulks[frame] && minus(own, bulks[frame]));
  const nods = arcThrough(onBody, still).plot?.points ?? [];
  const isRigid = nods.every(
    ([frame, jerk]) => frame !== head.worst_frame || jerk < Number(head.details?.max) / 2,
  );
  const witnesses = [head, arcThrough(bulks, camera), beside ?? head];
  if (isRigid && witnesses.every((arc) => isPop(arc) && arc.worst_frame === head.worst_frame))
    return { ...head, details };
  return {
    ...notRun(
      `What seems to be the head jerks by ${figure(head.value)} px on average, and most at frame ${take.firstNumber + (head.worst_frame ?? 0)}. ` +
        'A wavering outline would do that too, so Sweatbox cannot tell. Mark the head on the keys.',
      'points',
    ),
    details: { ...details, jerk: head.value },
    plot: head.plot,
    worst_frame: head.worst_frame,
  };
}

/** Far over the bar, and far over the rest of the arc. */
function isPop(arc: Finding): boolean {
  if (isLack(arc)) return false;
  const usual = median(arc.plot?.points.map(([, jerk]) => jerk) ?? []);
  return Number(arc.details?.max) > POP * Math.max(arc.bar?.max ?? 0, usual);
}

/** 1 for the right and -1 for the left: the way that it travels or, on the spot, its higher end. */
function facing(drawn: Profile[], { path }: Camera, scale: number, height: number): number {
  const places = drawn.flatMap((profile, frame) => {
    const [x] = bulkOf(profile) ?? [];
    return x === undefined ? [] : x - (path[frame] as Point)[0] / scale;
  });
  const travel = (places.at(-1) ?? 0) - (places[0] ?? 0);
  if (Math.abs(travel) >= TRAVELS * height) return Math.sign(travel);
  const levelOf = (lean: number): number =>
    median(drawn.flatMap((profile) => headOf(profile, lean, height)?.[1] ?? []));
  return lowest([1, -1], levelOf) as number;
}
