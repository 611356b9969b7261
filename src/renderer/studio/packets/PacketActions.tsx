import { type ReactElement, useState } from 'react';
import type { Seating } from '../../../common/review/index.ts';
import type { Work } from '../../../common/work.ts';
import { InputField, Options, SelectField } from '../../ui/index.ts';
import { follow, roundApi } from '../client/index.ts';
import { exportOutcome } from '../export/index.ts';
import { FolderField, OutcomeDialog, type SavedOutcome, type Typed } from '../forms/index.ts';
import { ImportDialog } from './ImportDialog.tsx';

const READERS = {
  person: [
    'A person: one HTML file',
    'It runs from disk with no network. For an iPhone, put it on a website',
  ],
  browser: [
    'A model that drives a browser: one HTML file',
    'Its viewing is logged, so it counts as playback',
  ],
  stills: ['A model that reads images: a folder', 'Nothing logs a viewing, so it cannot accept motion'],
} as const;

type Reader = keyof typeof READERS;

interface PacketDialogProps {
  lotKey: string;
  round: Seating;
  onClose: () => void;
}

let lastFolder = '~/Sweatbox packets';

export function PacketActions({ lotKey, round }: { lotKey: string; round: Seating }): ReactElement {
  const [opened, setOpened] = useState<'packet' | 'import' | null>(null);
  const close = (): void => setOpened(null);
  return (
    <>
      <div className="joined-buttons">
        <button type="button" className="button" onClick={() => setOpened('packet')}>
          Save a packet
        </button>
        <button type="button" className="button" onClick={() => setOpened('import')}>
          Import verdicts
        </button>
      </div>
      {opened === 'packet' && <PacketDialog lotKey={lotKey} round={round} onClose={close} />}
      {opened === 'import' && <ImportDialog onClose={close} />}
    </>
  );
}

function PacketDialog({ lotKey, round, onClose }: PacketDialogProps): ReactElement {
  const [reader, setReader] = useState<Reader>('person');
  const submit = async (typed: Typed, work: Work): Promise<SavedOutcome> => {
    const form = reader === 'stills' ? 'folder' : 'page';
    const folder = typed('folder') ?? '';
    const written = await follow(
      roundApi.packet.$post({
        param: { lot: lotKey, round: round.round },
        json: { folder, form, seat: typed('seat'), model: typed('model') },
      }),
      work,
    );
    lastFolder = folder;
    return exportOutcome(written, 'Saved. Give it to one critic');
  };
  return (
    <OutcomeDialog title="Save a packet" submitLabel="Save" onSubmit={submit} onClose={onClose}>
      <p className="quiet">One seat's blind review, to send away. You import the verdict that comes back.</p>
      <SelectField
        label="For"
        hint={READERS[reader][1]}
        value={reader}
        onChange={({ target }) => setReader(target.value as Reader)}
      >
        <Options choices={Object.entries(READERS).map(([value, [words]]) => [value, words])} />
      </SelectField>
      {reader !== 'person' && <InputField label="The model's name" name="model" pattern=".*\S.*" required />}
      <SelectField label="Seat" name="seat">
        <option value="">The next free seat</option>
        {round.seats.map(({ id, answered }) => (
          <option key={id} value={id}>
            Seat {id.slice(1)}
            {answered && ', for a correction'}
          </option>
        ))}
      </SelectField>
      <FolderField label="Into the folder" defaultValue={lastFolder} />
    </OutcomeDialog>
  );
}
