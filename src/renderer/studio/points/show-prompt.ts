/** On a narrow screen the panel is below the picture, which whatever is chosen there is about. */
export function showPrompt(): void {
  requestAnimationFrame(() => document.querySelector('.point-prompt')?.scrollIntoView({ block: 'nearest' }));
}
