import { type ReactElement, useState } from 'react';
import type { Requests } from '../../../common/formats/requests.ts';
import type { StoredSound } from '../../../common/formats/soundtrack.ts';
import { SOUND_FORMATS } from '../../../common/media-formats.ts';
import type { Rate } from '../../../common/rate.ts';
import { Refusal } from '../../../common/refusal.ts';
import { formatOffset, parseOffset } from '../../../common/sound.ts';
import type { Work } from '../../../common/work.ts';
import { InputField } from '../../ui/index.ts';
import { MediaField, type Picked, TaskDialog, uploadAll } from '../forms/index.ts';

interface SoundDialogProps {
  /** The one that there is now. */
  track: Pick<StoredSound, 'name' | 'offset'> | null;
  fps: Rate | null;
  /** A file that was dropped. */
  media?: Picked;
  save: (change: Requests['sound'], work: Work) => Promise<unknown>;
  onClose: () => void;
}

export function SoundDialog({ track, fps, media, save, onClose }: SoundDialogProps): ReactElement {
  const [picked, setPicked] = useState(media);
  const shownOffset = formatOffset(track?.offset ?? 0, fps);
  return (
    <TaskDialog
      title={track ? 'Change the soundtrack' : 'Add a soundtrack'}
      submitLabel={!track ? 'Add the soundtrack' : picked ? 'Replace the soundtrack' : 'Save'}
      onClose={onClose}
      onSubmit={async (typed, work) => {
        if (!picked && !track) throw new Refusal('Choose the sound file first.');
        // The field shows it rounded, so one that was left alone is not sent.
        const offset = typed('offset') === shownOffset ? undefined : parseOffset(typed('offset') ?? '0', fps);
        await save({ ...(await uploadAll({ media: picked }, work)), offset }, work);
      }}
    >
      <MediaField
        label="Sound"
        hint={
          track
            ? `${track.name}. Choose another file to replace it.`
            : `A ${SOUND_FORMATS} file, or a movie with sound`
        }
        isRecord
        value={picked}
        onChange={setPicked}
      />
      {track && picked && (
        <p className="quiet">
          It takes the place of <bdi>{track.name}</bdi>.
        </p>
      )}
      <InputField
        label={fps ? 'Offset, in frames' : 'Offset'}
        name="offset"
        defaultValue={shownOffset}
        hint="How long after the first frame the sound starts. Give a minus number to begin within the sound, and 1.5s for seconds."
      />
    </TaskDialog>
  );
}
