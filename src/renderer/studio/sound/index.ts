export { SoundDialog } from './SoundDialog.tsx';
export { LotSoundDialog, SoundSection } from './SoundSection.tsx';
