import { ImageDown } from 'lucide-react';
import type { ReactElement } from 'react';
import { type Deck, numberOn, numberShown, picturesOf } from '../deck.ts';
import { saveFrame } from '../view/saveFrame.ts';
import { scenesFor, titleOf } from '../view/view.ts';
import { Tool } from './Tool.tsx';

export function SaveTool({ deck, baseName }: { deck: Deck; baseName: string }): ReactElement {
  const { playback, view, strip, labels } = deck;

  function save(): void {
    const { presented } = playback.state;
    if (!presented) return;
    const number = numberOn(deck, presented.frame);
    const scenes = scenesFor(view.state, strip.panels).map((scene) => ({
      ...scene,
      caption: `${titleOf(scene, labels)} · frame ${numberShown(deck, scene.panel.role, presented.frame)}`,
    }));
    saveFrame(`${baseName}.${number}.png`, scenes, view.state, picturesOf(deck));
  }

  return <Tool label="Save this frame" icon={ImageDown} onClick={save} />;
}
