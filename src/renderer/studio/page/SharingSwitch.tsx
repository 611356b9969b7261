import { useQuery } from '@tanstack/react-query';
import { Wifi, WifiOff } from 'lucide-react';
import { type ReactElement, useId, useState } from 'react';
import { SHARE_PORT, type SharingView } from '../../../common/review/index.ts';
import { Dialog, InputField } from '../../ui/index.ts';
import { api, follow, queryOf, TaskState, useTask } from '../client/index.ts';
import { More, TaskDialog } from '../forms/index.ts';
import './sharing.css';

/** Says whether other machines can open links, and starts or stops that. */
export function SharingSwitch(): ReactElement | null {
  const sharing = useSharing();
  const task = useTask();
  const [isStarting, setStarting] = useState(false);
  if (!sharing) return null;
  const stop = (): void => task.start('Stopping', (work) => follow(api.sharing.stop.$post(), work));
  return (
    <div className="sharing">
      {sharing.url ? <Wifi className="is-on" /> : <WifiOff />}
      <p role="status">{sharing.url ? `Shared at ${sharing.url}` : 'Links open on this machine only.'}</p>
      <button type="button" className="button" onClick={sharing.url ? stop : () => setStarting(true)}>
        {sharing.url ? 'Stop sharing' : 'Share…'}
      </button>
      {task.error && <TaskState task={task} />}
      {isStarting && <StartDialog sharing={sharing} onClose={() => setStarting(false)} />}
    </div>
  );
}

/** On every page while sharing is on, so that it is never left on unseen. */
export function SharingBadge(): ReactElement | null {
  const isOn = Boolean(useSharing()?.url);
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      {isOn && (
        <button type="button" className="button plain status good" onClick={() => setOpen(true)}>
          <Wifi />
          Sharing
        </button>
      )}
      {isOpen && (
        <Dialog title="Sharing" onClose={() => setOpen(false)}>
          <SharingSwitch />
        </Dialog>
      )}
    </>
  );
}

function StartDialog({ sharing, onClose }: { sharing: SharingView; onClose: () => void }): ReactElement {
  const { options, addresses } = sharing;
  const listId = useId();
  return (
    <TaskDialog
      title="Share on the local network"
      submitLabel="Start sharing"
      onSubmit={(typed, work) =>
        follow(
          api.sharing.$post({
            json: {
              host: typed('host'),
              port: Number(typed('port') ?? SHARE_PORT),
              public_url: typed('public_url'),
            },
          }),
          work,
        )
      }
      onClose={onClose}
    >
      <p>
        Phones and computers on this network can then open the links that you give out, and nothing else of
        the studio. It lasts until you stop it or quit. The pictures travel unencrypted, so use a network that
        you trust.
      </p>
      {addresses.length === 0 && <p className="quiet">This machine is on no network just now.</p>}
      <More isOpen={Boolean(options.public_url || options.host)}>
        <InputField
          label="Public address"
          hint="Of a tunnel or proxy of your own that leads to the port below"
          name="public_url"
          placeholder="https://example.org/review"
          defaultValue={options.public_url}
        />
        <div className="form-row">
          <InputField
            label="Listen on"
            name="host"
            list={listId}
            placeholder="Every network"
            defaultValue={options.host}
          />
          <InputField
            label="Port"
            name="port"
            type="number"
            min={0}
            max={65_535}
            defaultValue={options.port ?? SHARE_PORT}
          />
        </div>
        <datalist id={listId}>
          {addresses.map((address) => (
            <option key={address} value={address} />
          ))}
        </datalist>
      </More>
    </TaskDialog>
  );
}

export function useSharing(): SharingView | undefined {
  return useQuery(queryOf(api.sharing, {})).data;
}

/** While sharing is off, a link works on this machine alone. */
export function linkTo(path: string, sharing: SharingView | undefined): string {
  return (sharing?.url ?? `${location.origin}/`) + path;
}
